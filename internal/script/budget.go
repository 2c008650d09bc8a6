package script

import (
	"context"
	"fmt"
	"time"
)

// budget is a script's timeout. Only the script's own work spends it, since a step's record may read a whole table.
type budget struct {
	timeout, spent time.Duration
}

func (b *budget) spend(ctx context.Context, work func(context.Context) error) error {
	if b.timeout == 0 {
		return work(ctx)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, b.timeout-b.spent, fmt.Errorf("its timeout of %s has passed", b.timeout))
	defer cancel()
	start := time.Now()
	err := work(ctx)
	b.spent += time.Since(start)
	return err
}
