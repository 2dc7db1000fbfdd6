// Package ajv validates JSON against a schema with the formats of ajv, the
// validator of AZZLE's own SDK, so that both accept the same messages.
package ajv
