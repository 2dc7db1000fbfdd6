// Package examples holds the source of the reference bots, from which `souk new` starts a project.
// Each bot is a main.go of a few lines over a package bot with its decisions and its test.
package examples

import "embed"

// Source has a folder for each bot, and for the packages that they share.
//
//go:embed */main.go */bot */tasks.toml prices
var Source embed.FS
