// Package desk is what a person at the command line, or an assistant over MCP, does on the
// platforms by hand. Each operation takes a request as it was typed and returns a view for JSON.
// The requests' jsonschema tags are what an assistant reads about each field.
package desk
