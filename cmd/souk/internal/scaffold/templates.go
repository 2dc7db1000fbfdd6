package scaffold

import (
	"bytes"
	"embed"
	"strconv"
	"text/template"
)

//go:embed templates
var templates embed.FS

// render parses on demand, so that other commands start no slower.
func render[Data any](name string, data Data) ([]byte, error) {
	t, err := template.New(name).Funcs(template.FuncMap{"quote": strconv.Quote}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, data)
	return text.Bytes(), err
}

// Ignore returns a .gitignore that keeps an agent's keys and stores out of version control.
func Ignore() ([]byte, error) { return templates.ReadFile("templates/gitignore.tmpl") }
