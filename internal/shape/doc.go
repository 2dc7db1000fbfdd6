// Package shape finds fields that a platform's replies no longer have.
//
// Decoders let a missing field read as zero, so that drift cannot spoil a reply that was paid for.
// Under [Strict] they also require each field whose tag has shape:"needed".
package shape
