// Package plaintext keeps a stranger's text from being acted on by what displays it.
package plaintext
