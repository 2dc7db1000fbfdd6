// Package sqlitefile connects to a SQLite file.
package sqlitefile
