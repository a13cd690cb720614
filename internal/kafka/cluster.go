// Package kafka reaches the log, the epoch topic and the domain topics.
package kafka

import (
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// Config says how to reach a cluster.
type Config struct {
	Brokers []string
	// Prefix goes before the name of every topic and group, for a cluster that others share.
	Prefix string
	// Replicas is how many each new topic gets. 0 is one for each live broker, up to three.
	Replicas int
	// Options carry TLS and credentials.
	Options []kgo.Opt
}

// Cluster produces and administers, and makes readers. It is safe for concurrent use.
type Cluster struct {
	config Config
	client *kgo.Client
	admin  *kadm.Client
	dials  dials

	rulings rulings
}

// New prepares a client without dialling.
func New(config Config) (*Cluster, error) {
	c := &Cluster{config: config}
	client, err := c.newClient(producerOptions...)
	if err != nil {
		return nil, err
	}
	c.client, c.admin = client, kadm.NewClient(client)
	return c, nil
}

// Close fails what is not yet produced, and closes the connections.
func (c *Cluster) Close() { c.client.Close() }

// Name is what a topic or group is called in the cluster.
func (c *Cluster) Name(name string) string { return c.config.Prefix + name }

func (c *Cluster) newClient(options ...kgo.Opt) (*kgo.Client, error) {
	return kgo.NewClient(slices.Concat([]kgo.Opt{
		kgo.SeedBrokers(c.config.Brokers...),
		kgo.ClientID("registrar"),
		kgo.DisableClientMetrics(),
		kgo.DialTimeout(2 * time.Second),
		// The defaults take 4 to 5 s to notice that a broker is back, or that another leads.
		kgo.MetadataMinAge(100 * time.Millisecond),
		kgo.RetryBackoffFn(func(int) time.Duration { return 100 * time.Millisecond }),
	}, c.config.Options, options)...)
}
