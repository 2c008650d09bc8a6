package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/rs/zerolog"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"

	"github.com/masker/masker/algorithms"
	"github.com/masker/masker/rulesets"
)

// callPatience bounds one call to Temporal, with the client's own retries.
const callPatience = 10 * time.Second

// Server says how to reach Temporal. It maps the names of Temporal's environment variables, such as
// TEMPORAL_ADDRESS, to values that win over the environment, which wins over Temporal's configuration file.
type Server map[string]string

// LookupEnv is part of [envconfig.EnvLookup].
func (s Server) LookupEnv(name string) (string, bool) {
	if value := s[name]; value != "" {
		return value, true
	}
	return os.LookupEnv(name)
}

// Environ is part of [envconfig.EnvLookup].
func (Server) Environ() []string { return os.Environ() }

func (s Server) taskQueue() string {
	queue, _ := s.LookupEnv("TEMPORAL_TASK_QUEUE")
	return cmp.Or(queue, "masker")
}

// dial returns a client that seals all that it sends. Its error is a refusal unless the context has ended.
func (s Server) dial(ctx context.Context, key algorithms.Key, identity string, logger zerolog.Logger) (client.Client, error) {
	o, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{EnvLookup: s})
	if err != nil {
		return nil, refuse(ctx, "the settings for Temporal are not valid: %v", err)
	}
	if o.HostPort == "" {
		return nil, refuse(ctx, "no Temporal server is given; use --temporal HOST:PORT, or set TEMPORAL_ADDRESS")
	}
	o.Identity, o.Logger, o.DataConverter = identity, sdkLogger{logger}, sealer(key)
	o.FailureConverter = temporal.NewDefaultFailureConverter(temporal.DefaultFailureConverterOptions{
		DataConverter: o.DataConverter, EncodeCommonAttributes: true,
	})
	call, cancel := context.WithTimeout(ctx, callPatience)
	defer cancel()
	c, err := client.DialContext(call, o)
	if err != nil {
		return nil, refuse(ctx, "cannot reach Temporal at %s: %v; check the address and the TLS settings", o.HostPort, err)
	}
	return c, nil
}

// refuse returns a refusal, or why the context has ended, which is then the real cause.
func refuse(ctx context.Context, format string, args ...any) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return rulesets.Problems{{Message: fmt.Sprintf(format, args...)}}
}

// processName tells a person which process is meant.
func processName() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("%d@%s", os.Getpid(), host)
}

// sdkLogger passes on the warnings and errors of Temporal's client.
type sdkLogger struct{ log zerolog.Logger }

var _ log.Logger = sdkLogger{}

func (sdkLogger) Debug(string, ...any) {}
func (sdkLogger) Info(string, ...any)  {}

func (l sdkLogger) Warn(message string, pairs ...any) {
	for _, value := range pairs {
		if err, ok := value.(error); ok {
			if errors.Is(err, errSuperseded) || errors.Is(err, errStopping) {
				return
			}
			message += ": " + err.Error()
		}
	}
	l.log.Warn().Msg("Temporal: " + message)
}

func (l sdkLogger) Error(message string, pairs ...any) { l.Warn(message, pairs...) }
