package dbtest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy stands between clients and a server, and breaks a connection at a chosen message.
//
// A message is one request: a MySQL packet, a PostgreSQL query, or its extended messages through their Sync.
// Text is matched exactly, and messages are counted over all connections from when the fault is set.
// The text of a prepared statement is sent only when it is prepared.
type Proxy struct {
	// URL reaches the database through the proxy.
	URL string

	database *Database
	running  sync.WaitGroup
	mu       sync.Mutex
	faults   []*Fault
}

// Fault is one break of one connection.
type Fault struct {
	action    faultAction
	text      []byte
	remaining int

	fired, released, delivered chan struct{}
	release                    sync.Once
}

type faultAction uint8

const (
	cutMessage faultAction = iota
	dropReply
	holdMessage
)

// Proxy starts a proxy that lasts until the test ends. SQLite has no connection to break.
func (d *Database) Proxy(t testing.TB) *Proxy {
	t.Helper()
	if _, served := d.server.product.(daemon); !served {
		t.Fatalf("%s has no server to put a proxy before", d.Kind)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &Proxy{URL: strings.Replace(d.URL, d.address, listener.Addr().String(), 1), database: d}
	ctx, cancel := context.WithCancel(context.Background())
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.running.Go(func() { p.serve(ctx, client) })
		}
	})
	t.Cleanup(func() {
		cancel()
		listener.Close()
		p.running.Wait()
	})
	return p
}

// Cut closes the connection in place of forwarding the nth message that contains text, counting from 1.
func (p *Proxy) Cut(nth int, text string) *Fault { return p.add(cutMessage, nth, text) }

// DropReply forwards the nth message that contains text, and closes the connection when the server answers.
func (p *Proxy) DropReply(nth int, text string) *Fault { return p.add(dropReply, nth, text) }

// Hold cuts the client off at the nth message that contains text. The server's session stays open,
// and gets the message on [Fault.Deliver].
func (p *Proxy) Hold(nth int, text string) *Fault { return p.add(holdMessage, nth, text) }

// Fired is closed when the fault strikes, before the client can notice.
func (f *Fault) Fired() <-chan struct{} { return f.fired }

// Deliver waits for the fault to strike, sends a held message, and returns once the server
// has answered it or has ended the session.
func (f *Fault) Deliver() {
	f.release.Do(func() { close(f.released) })
	<-f.delivered
}

func (p *Proxy) add(action faultAction, nth int, text string) *Fault {
	f := &Fault{action: action, text: []byte(text), remaining: nth,
		fired: make(chan struct{}), released: make(chan struct{}), delivered: make(chan struct{})}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, f)
	return f
}

// due counts a message and returns the fault that it sets off, if any. A second one waits for its next match.
func (p *Proxy) due(message []byte) *Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	var due *Fault
	for _, f := range p.faults {
		switch {
		case f.remaining == 0 || !bytes.Contains(message, f.text):
		case f.remaining > 1:
			f.remaining--
		case due == nil:
			f.remaining, due = 0, f
		}
	}
	return due
}

// link is one client's connection and the server's end of it.
type link struct {
	client, server net.Conn
	// muted stops replies from reaching the client. The first one after that closes answered.
	muted    atomic.Bool
	answered chan struct{}
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", p.database.address)
	if err != nil {
		return
	}
	defer server.Close()
	defer context.AfterFunc(ctx, func() { client.Close(); server.Close() })()
	l := &link{client: client, server: server, answered: make(chan struct{})}
	p.running.Go(l.relayReplies)
	requests := requestReader{Reader: bufio.NewReader(client), mysql: p.database.Kind == "mysql"}
	for {
		message, err := requests.next()
		if err != nil {
			return
		}
		if f := p.due(message); f != nil {
			l.strike(ctx, f, message)
			return
		}
		if _, err := server.Write(message); err != nil {
			return
		}
	}
}

func (l *link) relayReplies() {
	defer l.client.Close()
	defer close(l.answered)
	buffer := make([]byte, 64<<10)
	for {
		n, err := l.server.Read(buffer)
		if err != nil || l.muted.Load() {
			return
		}
		if _, err := l.client.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (l *link) strike(ctx context.Context, f *Fault, message []byte) {
	defer close(f.delivered)
	close(f.fired)
	l.muted.Store(true)
	switch f.action {
	case cutMessage:
		return
	case holdMessage:
		l.client.Close()
		select {
		case <-f.released:
		case <-ctx.Done():
			return
		}
	}
	if _, err := l.server.Write(message); err == nil {
		<-l.answered
	}
}

// requestReader cuts what a client sends into messages, however TCP divides it.
type requestReader struct {
	*bufio.Reader
	mysql bool
	// started tells that PostgreSQL's opening messages, which have no type byte, are over.
	started bool
}

func (r *requestReader) next() ([]byte, error) {
	var message []byte
	headerLength := 5
	if r.mysql {
		headerLength = 4
	}
	for {
		header, err := r.Peek(headerLength)
		if err != nil {
			return nil, err
		}
		length, more := r.measure(header)
		start := len(message)
		message = append(message, make([]byte, length)...)
		if _, err := io.ReadFull(r, message[start:]); err != nil || !more {
			return message, err
		}
	}
}

// measure gives a frame's length, and whether its message goes on in the next frame.
func (r *requestReader) measure(header []byte) (length int, more bool) {
	switch {
	case r.mysql:
		const longestPacket = 1<<24 - 1
		length = int(binary.LittleEndian.Uint32(header) & longestPacket)
		return 4 + length, length == longestPacket
	case !r.started:
		const encryptionRequestLength = 8
		length = int(binary.BigEndian.Uint32(header))
		r.started = length != encryptionRequestLength
		return length, false
	}
	// Parse, Bind, Describe, Execute and Close wait for a Sync.
	return 1 + int(binary.BigEndian.Uint32(header[1:])), strings.IndexByte("PBDEC", header[0]) >= 0
}
