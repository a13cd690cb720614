package kafka

import (
	"context"
	"sync"
	"time"
)

// dialEvery keeps anyone who polls a process's readiness from opening connections to the brokers at will.
const dialEvery = 2 * time.Second

type dials struct {
	mutex sync.Mutex
	at    time.Time
	err   error
}

// Dial returns nil if a broker has lately answered on a new connection.
func (c *Cluster) Dial(ctx context.Context) error {
	d := &c.dials
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if time.Since(d.at) < dialEvery {
		return d.err
	}
	client, err := c.newClient()
	if err != nil {
		return err
	}
	defer client.Close()
	// The answer is shared, so it must not depend on one caller's patience.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dialEvery)
	defer cancel()
	d.err = client.Ping(ctx)
	d.at = time.Now()
	return d.err
}
