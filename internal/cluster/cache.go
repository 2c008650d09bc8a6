package cluster

import (
	"context"
	"sync"
	"time"
)

// cacheLife is how long a value outlives its last use.
const cacheLife = time.Minute

// cache keeps what is costly to make for as long as parts keep asking for it. It is safe for concurrent use.
type cache[K comparable, V any] struct {
	// drop, if set, is given each value that leaves.
	drop func(V)

	mu      sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	// turn is held by whoever looks at the value or makes it.
	turn  chan struct{}
	value V
	made  bool
	users int
}

// use calls do with the key's value, which it makes first if need be. Errors are not kept.
func (c *cache[K, V]) use(ctx context.Context, key K, build func() (V, error), do func(V) error) (err error) {
	e := c.take(key)
	defer func() { time.AfterFunc(cacheLife, func() { c.release(key, e) }) }()
	select {
	case e.turn <- struct{}{}:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	func() {
		defer func() { <-e.turn }()
		if !e.made {
			e.value, err = build()
			e.made = err == nil
		}
	}()
	if err != nil {
		return err
	}
	return do(e.value)
}

func (c *cache[K, V]) take(key K) *entry[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	if c.entries[key] == nil {
		c.entries[key] = &entry[V]{turn: make(chan struct{}, 1)}
	}
	c.entries[key].users++
	return c.entries[key]
}

func (c *cache[K, V]) release(key K, e *entry[V]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e.users--; e.users > 0 {
		return
	}
	delete(c.entries, key)
	if e.made && c.drop != nil {
		c.drop(e.value)
	}
}
