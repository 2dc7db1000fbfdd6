// Package postgres runs fleets of real processes on a PostgreSQL server, and kills, freezes and
// restarts them. Its run script starts the server.
package postgres
