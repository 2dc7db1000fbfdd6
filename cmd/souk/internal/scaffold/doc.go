// Package scaffold makes the files of a new agent: its config, and a module of the author's own.
package scaffold
