// Package textfile reads the small text files that people write by hand.
package textfile
