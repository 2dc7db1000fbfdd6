// Package vectors gives tests the recorded data under testdata/vectors.
package vectors
