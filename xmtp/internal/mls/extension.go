package mls

import "slices"

// Extension types that MLS itself, or XMTP's build of OpenMLS, gives a form and a place.
const (
	ExtensionApplicationID        uint16 = 0x0001 // in a leaf; its data is a [Vector]
	ExtensionRequiredCapabilities uint16 = 0x0003 // in a group; see [RequiredCapabilities]
	ExtensionLastResort           uint16 = 0x000a // in a key package; empty
	ExtensionImmutableMetadata    uint16 = 0xf000 // in a group; its data is a [Vector]

	extensionRatchetTree     uint16 = 0x0002
	extensionExternalPub     uint16 = 0x0004
	extensionExternalSenders uint16 = 0x0005
)

// An Extension is a typed piece of data on a leaf, key package or group.
type Extension struct {
	Type uint16
	Data []byte
}

// Extensions is a list in wire order, with each type at most once.
type Extensions []Extension

// Find returns the data of the extension of the given type.
func (list Extensions) Find(typ uint16) (data []byte, ok bool) {
	if i := list.index(typ); i >= 0 {
		return list[i].Data, true
	}
	return nil, false
}

// With returns a copy of the list in which typ has the given data. The others keep their bytes and order.
func (list Extensions) With(typ uint16, data []byte) Extensions {
	list = slices.Clone(list)
	if i := list.index(typ); i >= 0 {
		list[i].Data = data
		return list
	}
	return append(list, Extension{typ, data})
}

func (list Extensions) index(typ uint16) int {
	return slices.IndexFunc(list, func(e Extension) bool { return e.Type == typ })
}

func (list Extensions) types() []uint16 {
	types := make([]uint16, len(list))
	for i, e := range list {
		types[i] = e.Type
	}
	return types
}

// RequiredCapabilities returns the group extension that demands of every member the given extension types,
// the GroupContextExtensions proposal and basic credentials.
func RequiredCapabilities(extensions ...uint16) Extension {
	data := writer{}.codes(extensions).codes([]uint16{proposalExtensions}).codes([]uint16{credentialBasic})
	return Extension{ExtensionRequiredCapabilities, data}
}

// capabilities is what a leaf supports or a group requires.
type capabilities struct{ extensions, proposals, credentials []uint16 }

func readCapabilities(r *reader) capabilities { return capabilities{r.codes(), r.codes(), r.codes()} }

// required returns the demands in a list that readExtensions has passed.
func (list Extensions) required() capabilities {
	data, ok := list.Find(ExtensionRequiredCapabilities)
	if !ok {
		return capabilities{}
	}
	return readCapabilities(newReader(data))
}

// checkExtensions reports the first of types that is neither listed nor built into MLS.
func (c capabilities) checkExtensions(types []uint16) error {
	for _, typ := range types {
		builtIn := ExtensionApplicationID <= typ && typ <= extensionExternalSenders
		if !builtIn && !slices.Contains(c.extensions, typ) {
			return invalid("extension %#04x is not among the capabilities", typ)
		}
	}
	return nil
}

func (c capabilities) check(required capabilities) error {
	for _, typ := range required.proposals {
		builtIn := proposalAdd <= typ && typ <= proposalExtensions
		if !builtIn && !slices.Contains(c.proposals, typ) {
			return invalid("proposal %#04x is not among the capabilities", typ)
		}
	}
	for _, typ := range required.credentials {
		if !slices.Contains(c.credentials, typ) {
			return invalid("credential %#04x is not among the capabilities", typ)
		}
	}
	return c.checkExtensions(required.extensions)
}

// A place is a structure that has extensions.
type place string

const (
	inLeaf       place = "a leaf"
	inKeyPackage place = "a key package"
	inGroup      place = "a group context"
	inGroupInfo  place = "a group info"
)

func (p place) allows(typ uint16) bool {
	switch typ {
	case ExtensionApplicationID:
		return p == inLeaf
	case ExtensionLastResort:
		return p == inKeyPackage
	case ExtensionRequiredCapabilities, extensionExternalSenders, ExtensionImmutableMetadata:
		return p == inGroup
	case extensionRatchetTree, extensionExternalPub:
		return p == inGroupInfo
	}
	grease := typ&0x0f0f == 0x0a0a && typ>>8 == typ&0xff && typ != 0xfafa
	return !grease || p == inLeaf
}

func readExtensions(r *reader, p place) Extensions {
	list := Extensions(readList(r, "extensions", maxListed, func(r *reader) Extension {
		return Extension{r.u16(), r.vec()}
	}))
	for i, e := range list {
		if !p.allows(e.Type) {
			r.fail("extension %#04x in %s", e.Type, p)
		}
		if list.index(e.Type) != i {
			r.fail("extension %#04x twice in %s", e.Type, p)
		}
		checkExtensionData(r.nested(e.Data), e.Type)
	}
	return list
}

func checkExtensionData(r *reader, typ uint16) {
	switch typ {
	case ExtensionApplicationID, ExtensionImmutableMetadata, extensionRatchetTree, extensionExternalPub, extensionExternalSenders:
		r.vec()
	case ExtensionRequiredCapabilities:
		readCapabilities(r)
	case ExtensionLastResort:
	default:
		return
	}
	_ = r.end() // the outer reader keeps the fault
}

func (w writer) extensions(list Extensions) writer {
	var items writer
	for _, e := range list {
		items = items.u16(e.Type).vec(e.Data)
	}
	return w.vec(items)
}

// checkedFor holds the caller's list to the rules for a received one, and returns a copy of it.
func (list Extensions) checkedFor(p place) (Extensions, error) {
	r := newInput(writer{}.extensions(list))
	list = readExtensions(r, p)
	return list, r.end()
}
