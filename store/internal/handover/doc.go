// Package handover names the settings by which a copy passes a store from one database
// to another. At no point can both be opened.
package handover
