// Package httpx holds the rules that every HTTP client in the module follows:
// bodies are bounded, redirects are not followed, and plain HTTP stays on loopback.
package httpx
