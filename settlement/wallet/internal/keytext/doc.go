// Package keytext reads, describes and shows keys of either chain without repeating a secret.
package keytext
