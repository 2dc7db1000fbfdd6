// Package lazy puts off work that would otherwise slow the start of every program.
package lazy
