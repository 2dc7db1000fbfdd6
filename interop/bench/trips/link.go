package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

// A link delays all traffic between the clients and their servers, and counts what they wait for.
// It works on bytes, so it serves HTTP, gRPC and PostgreSQL alike.
type link struct {
	trace io.Writer

	mu        sync.Mutex
	latency   time.Duration
	listeners []net.Listener
	count     count
	began     time.Time
	epoch     int
}

// A count is of one step.
type count struct {
	// trips is the longest chain of requests, each sent after the reply to the one before.
	trips       int
	connections int
}

// restart returns the count so far, and begins another.
func (l *link) restart(latency time.Duration) count {
	l.mu.Lock()
	defer l.mu.Unlock()
	was := l.count
	l.count, l.began, l.latency = count{}, time.Now(), latency
	l.epoch++
	return was
}

// to returns a URL that reaches a server on loopback through the link.
func (l *link) to(server string) string {
	listener := must(new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0"))
	l.listeners = append(l.listeners, listener)
	host := must(url.Parse(server)).Host
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go l.carry(client, host)
		}
	}()
	return strings.Replace(server, host, listener.Addr().String(), 1)
}

func (l *link) Close() {
	for _, listener := range l.listeners {
		_ = listener.Close()
	}
}

func (l *link) carry(client net.Conn, host string) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(context.Background(), "tcp", host)
	if err != nil {
		return // The client reports the broken connection.
	}
	defer server.Close()
	l.locked(func() { l.count.connections++ })
	// Of the latest request that has reached the server.
	var depth, epoch int
	go l.pipe(server, client, func(request []byte) func() {
		d, e := l.count.trips+1, l.epoch
		if l.trace != io.Discard && l.latency > 0 {
			fmt.Fprintf(l.trace, "  %5d ms  #%-3d %s\n", time.Since(l.began).Milliseconds(), d, describe(request))
		}
		return func() { depth, epoch = d, e }
	})
	l.pipe(client, server, func([]byte) func() {
		d, e := depth, epoch
		return func() {
			if e == l.epoch {
				l.count.trips = max(l.count.trips, d)
			}
		}
	})
}

func (l *link) locked(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
}

// pipe holds each piece for half the latency. It calls sent as one leaves, and its result as it arrives.
func (l *link) pipe(to, from net.Conn, sent func([]byte) (arrived func())) {
	type piece struct {
		data    []byte
		due     time.Time
		arrived func()
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		buffer := make([]byte, 256<<10)
		for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
			p := piece{data: bytes.Clone(buffer[:n])}
			l.locked(func() { p.due, p.arrived = time.Now().Add(l.latency/2), sent(p.data) })
			pieces <- p
		}
	}()
	defer to.Close()
	for p := range pieces {
		time.Sleep(time.Until(p.due))
		l.locked(p.arrived)
		_, _ = to.Write(p.data) // A closed end also ends the reading.
	}
}

var landmarks = regexp.MustCompile(`(?m)^((?:GET|POST|PUT) /\S+) HTTP|"method":"([^"]+)"|((?:SELECT|INSERT|UPDATE|DELETE|BEGIN|COMMIT|ROLLBACK|SET)[ -~]*)`)

// describe lists the routes and RPC methods in a piece of plain HTTP, and SQL that is not yet prepared.
func describe(request []byte) string {
	var names []string
	for _, match := range landmarks.FindAllSubmatch(request, -1) {
		names = append(names, fmt.Sprintf("%.60s%s%.70s", match[1], match[2], match[3]))
	}
	return strings.Join(names, " ")
}
