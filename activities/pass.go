package activities

import (
	"context"
	"errors"
	"log/slog"

	"registrar/hotpath/ledger"
)

// Reconciler has the passes that bring the ledger and Postgres together.
type Reconciler struct {
	stores    Stores
	rebuilder *Rebuilder
	releaser  *Releaser
}

// Pass is the result of one reconciliation pass.
type Pass struct {
	Checked int `json:"checked"`
	Mended  int `json:"mended"`
	// Findings spells out the first few things that were mended.
	Findings []string `json:"findings,omitempty"`
	// Skipped is why the pass could not run.
	Skipped string `json:"skipped,omitempty"`
	// NeedsRebuild means that it was skipped for the state of the ledger.
	NeedsRebuild bool `json:"needsRebuild,omitempty"`
}

func (p *Pass) found(findings ...string) {
	const mostFindings = 20
	p.Mended += len(findings)
	p.Findings = append(p.Findings, findings[:min(len(findings), mostFindings-len(p.Findings))]...)
}

// runPass runs check on an open ledger and records the result. A damaged ledger is closed, to be rebuilt.
func (s Stores) runPass(ctx context.Context, name string, check func(*Pass, ledger.Status) error) (Pass, error) {
	var pass Pass
	status, err := s.Ledger.Status(ctx)
	if err == nil && !status.Open() {
		err = ledger.ErrClosed
	}
	if err == nil {
		err = check(&pass, status)
	}
	if errors.Is(err, ledger.ErrDamaged) {
		pass.found(err.Error())
		err = s.Ledger.CloseEpoch(ctx, status.Epoch)
	}
	if errors.Is(err, ledger.ErrClosed) {
		pass.Skipped, pass.NeedsRebuild, err = err.Error(), true, nil
	}
	if err != nil || pass.Skipped != "" {
		return pass, err
	}
	if pass.Mended > 0 {
		slog.WarnContext(ctx, "reconciliation mended the ledger", "pass", name, "mended", pass.Mended, "first", pass.Findings[0])
	}
	return pass, s.Postgres.SaveReconciliation(ctx, name, pass.Checked, pass.Mended)
}
