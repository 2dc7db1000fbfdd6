// Package untrusted hands outside data to a language model, marked as data and bounded in size.
package untrusted
