package brain

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/souk/souk/azzle"
	"github.com/souk/souk/azzle/roles"
	"github.com/souk/souk/internal/secret"
	"github.com/souk/souk/settlement/wallet"
)

// entry is one task of a file.
type entry struct {
	line  int
	lines map[string]int // of each key
	key   string         // for [roles.Job.Key]

	id, scope       string
	reward, opening price
	duration        time.Duration

	worker       common.Address
	capabilities []string
	schedule     roles.Schedule
	quorum       roles.Quorum
	supervisor   common.Address
	vetoWindow   time.Duration
}

type taskKey struct {
	name, example string
	required      bool
	// needs are the keys without which this one means nothing.
	needs []string
}

const exampleAddress = `"0x…"`

var taskKeys = []taskKey{
	{name: "id", example: `"a-name-of-its-own"`, required: true},
	{name: "scope", example: `"What to do"`, required: true},
	{name: "reward", example: `"$5"`, required: true},
	{name: "duration", example: `"2d"`, required: true},
	{name: "worker", example: exampleAddress},
	{name: "opening", needs: []string{"worker"}},
	{name: "capabilities", needs: []string{"worker"}},
	{name: "milestones", needs: []string{"worker"}},
	{name: "every", example: `"1h"`, needs: []string{"worker", "periods"}},
	{name: "periods", example: "8", needs: []string{"every"}},
	{name: "supervisor", example: exampleAddress, needs: []string{"veto_window"}},
	{name: "veto_window", example: `"2h"`, needs: []string{"supervisor"}},
	{name: "verifiers", example: "[" + exampleAddress + "]", needs: []string{"quorum"}},
	{name: "quorum", example: "1", needs: []string{"verifiers"}},
}

func (e *entry) set(key string, value *unstable.Node) (err error) {
	switch key {
	case "id":
		e.id, err = parseID(textOf(value))
	case "scope":
		if e.scope = textOf(value); e.scope == "" || len(e.scope) > azzle.MaxScopeBytes {
			err = fmt.Errorf("it has %d bytes of text; write 1 to %d, and link to the rest", len(e.scope), azzle.MaxScopeBytes)
		}
	case "reward":
		e.reward, err = parsePrice(textOf(value))
	case "duration":
		e.duration, err = parseDuration(textOf(value), roles.MinDuration, `an hour to 30 days with its unit, such as "36h" or "2d"`)
	case "worker":
		e.worker, err = parseAddress(value)
	case "opening":
		e.opening, err = parsePrice(textOf(value))
	case "capabilities":
		e.capabilities, err = parseList(value, parseName)
	case "milestones":
		e.schedule.Milestones, err = parseList(value, parseMilestone)
	case "every":
		e.schedule.Every, err = parseDuration(textOf(value), time.Minute, `a minute to 30 days with its unit, such as "5m" or "1h"`)
	case "periods":
		e.schedule.Periods, err = parseCount(value)
	case "supervisor":
		e.supervisor, err = parseAddress(value)
	case "veto_window":
		e.vetoWindow, err = parseDuration(textOf(value), 0, `"0h" to 30 days with its unit, such as "2h"`)
	case "verifiers":
		e.quorum.Verifiers, err = parseList(value, parseAddress)
	case "quorum":
		e.quorum.Need, err = parseCount(value)
	default:
		var names []string
		for _, k := range taskKeys {
			names = append(names, k.name)
		}
		return fmt.Errorf("unknown key %s; a task takes %s", secret.Quote(key), strings.Join(names, ", "))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// check looks at the keys together, and returns the line to mend.
func (e *entry) check() (line int, err error) {
	for _, k := range taskKeys {
		if k.required && e.lines[k.name] == 0 {
			return e.line, fmt.Errorf("this task has no %s; add a line such as %s = %s", k.name, k.name, k.example)
		}
		for _, other := range taskKeys {
			if e.lines[k.name] > 0 && e.lines[other.name] == 0 && slices.Contains(k.needs, other.name) {
				return e.lines[k.name], fmt.Errorf("%s needs %s; add a line such as %s = %s", k.name, other.name, other.name, other.example)
			}
		}
	}
	switch {
	case !e.opening.isZero() && !e.opening.atMost(e.reward):
		return e.lines["opening"], errors.New("opening: write it in the reward's unit, and no higher than the reward")
	case e.schedule.Every > 0 && len(e.schedule.Milestones) > 0:
		return e.lines["every"], errors.New("a task is paid by milestones or by periods; delete one of the two")
	case e.quorum.Need > len(e.quorum.Verifiers):
		return e.lines["quorum"], fmt.Errorf("quorum: it is %d, and verifiers lists only %d", e.quorum.Need, len(e.quorum.Verifiers))
	}
	return 0, nil
}

// textOf is empty for a list or a table.
func textOf(value *unstable.Node) string { return strings.TrimSpace(string(value.Data)) }

var idForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_.-]{1,64}$`) })

func parseID(text string) (string, error) {
	if !idForm().MatchString(text) {
		return "", errors.New(`write up to 64 letters, digits, dots, dashes and underscores, such as "logo-2"`)
	}
	return strings.ToLower(text), nil
}

func parseName(value *unstable.Node) (string, error) {
	if value.Kind != unstable.String || textOf(value) == "" {
		return "", errors.New("write each name in quotes")
	}
	return textOf(value), nil
}

func parseAddress(value *unstable.Node) (common.Address, error) {
	address, err := wallet.ParseEVMAddress(textOf(value))
	if err == nil && address == (common.Address{}) {
		// A job would read it as "not set", and so publish a private scope or drop a veto.
		return address, errors.New("the zero address is nobody's; name a wallet")
	}
	return address, err
}

func parseCount(value *unstable.Node) (int, error) {
	count, err := strconv.Atoi(textOf(value))
	if err != nil || count < 1 {
		return 0, fmt.Errorf("found %s; write a whole number from 1, in digits alone", secret.Quote(textOf(value)))
	}
	return count, nil
}

// parseList takes a lone value for a list of one.
func parseList[T any](value *unstable.Node, parse func(*unstable.Node) (T, error)) (list []T, err error) {
	if value.Kind != unstable.Array {
		if strings.Contains(textOf(value), ",") {
			return nil, errors.New(`it has a comma, so it may be one item or several; write ["one, item"] or ["one", "another"]`)
		}
		item, err := parse(value)
		return []T{item}, err
	}
	for items := value.Children(); items.Next(); {
		item, err := parse(items.Node())
		if err != nil {
			return nil, fmt.Errorf("item %d: %w", len(list)+1, err)
		}
		list = append(list, item)
	}
	if len(list) == 0 {
		return nil, errors.New("the list is empty; fill it, or delete the line")
	}
	return list, nil
}

func parseMilestone(value *unstable.Node) (m roles.Milestone, err error) {
	if value.Kind != unstable.InlineTable {
		m.Title, err = parseName(value)
		return roles.Milestone{Title: m.Title, Share: 1}, err
	}
	const form = `write {title = "draft", share = 1}`
	for fields := value.Children(); fields.Next() && err == nil; {
		switch key, value := keyOf(fields.Node()), fields.Node().Value(); {
		case key == "title" && m.Title == "":
			m.Title, err = parseName(value)
		case key == "share" && m.Share == 0:
			m.Share, err = parseCount(value)
		default:
			err = fmt.Errorf("unknown or repeated key %s; %s", secret.Quote(key), form)
		}
	}
	if m.Title == "" || m.Share == 0 {
		err = cmp.Or(err, errors.New("it lacks a title or a share; "+form))
	}
	return m, err
}

var (
	countAndUnit = regexp.MustCompile(`^(\d{1,5})(d|days?|hours?|mins?|minutes?)$`)
	units        = map[byte]time.Duration{'d': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute}
)

func parseDuration(text string, least time.Duration, want string) (time.Duration, error) {
	bare := strings.Join(strings.Fields(strings.ToLower(text)), "")
	duration, err := time.ParseDuration(bare)
	if match := countAndUnit.FindStringSubmatch(bare); match != nil {
		var count int
		count, err = strconv.Atoi(match[1])
		duration = time.Duration(count) * units[match[2][0]]
	}
	if err != nil || duration < least || duration > azzle.MaxTaskDuration {
		return 0, fmt.Errorf("found %s; write a time from %s", secret.Quote(text), want)
	}
	return duration, nil
}
