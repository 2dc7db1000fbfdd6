// Package live recognizes the live platform, for the general clients that must not spend there.
package live
