// Package secret keeps a key that was pasted in the wrong place out of error messages.
package secret
