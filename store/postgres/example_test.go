package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/souk/souk/store/postgres"
)

func ExampleOpen() {
	db, err := postgres.Open(context.Background(), "postgres://souk@db.internal/souk?sslmode=verify-full")
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
}

func ExampleOpen_badURL() {
	_, err := postgres.Open(context.Background(), "postgres://souk:hunter2@localhost:port/souk")
	fmt.Println("bad URL:", errors.Is(err, postgres.ErrBadURL))
	fmt.Println("shows the password:", strings.Contains(err.Error(), "hunter2"))
	// Output:
	// bad URL: true
	// shows the password: false
}
