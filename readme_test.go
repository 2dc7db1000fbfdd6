package souk_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	goBlock   = regexp.MustCompile("(?ms)^ *```go\r?\n(.*?)^ *```")
	anyBlock  = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	link      = regexp.MustCompile(`\]\(([^):]*)\)`) // a colon marks a URL
	heading   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

// manual returns the text of each page, by its path.
func manual() map[string]string {
	pages := map[string]string{}
	for _, path := range append(must(filepath.Glob("docs/*.md")), "README.md") {
		pages[path] = string(must(os.ReadFile(path)))
	}
	return pages
}

// codeLines drops indentation, alignment and blank lines. It keeps the line ends, so that a comment cannot pass for code.
func codeLines(text string) string {
	var code strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			code.WriteString("\n" + strings.Join(words, " "))
		}
	}
	return code.String() + "\n"
}

func TestTheManualQuotesCodeThatCompiles(t *testing.T) {
	var sources []string
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"interop", "tools", "testdata"}, entry.Name())):
			return fs.SkipDir // go build ./... does not look there
		case filepath.Ext(path) == ".go":
			sources = append(sources, codeLines(string(must(os.ReadFile(path)))))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	blocks := 0
	for path, text := range manual() {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			blocks++
			snippet := codeLines(block[1])
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, snippet) }) {
				t.Errorf("%s quotes lines that no Go file has; put them in an Example:\n%s", path, block[1])
			}
		}
	}
	if blocks == 0 {
		t.Error("found no Go in the manual")
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual()
	for path, text := range pages {
		if path != "README.md" && !strings.Contains(pages["README.md"], "("+filepath.ToSlash(path)+")") {
			t.Errorf("the README does not list %s", path)
		}
		for _, found := range link.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(found[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s links to %s, which does not exist", path, found[1])
			}
		}
	}
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(anyBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}
