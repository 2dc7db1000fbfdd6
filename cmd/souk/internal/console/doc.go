// Package console is how the commands talk: tables for people, JSON for scripts,
// questions and progress. Whatever it prints may be a stranger's text.
package console
