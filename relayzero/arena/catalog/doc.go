// Package catalog finds any of the eight games by name, and so links them all.
//
//	game, err := catalog.Find("resource_auction")
package catalog
