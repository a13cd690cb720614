package postgres

import "context"

// replan drops the connection's plans each time that the changes which this process has written have doubled.
// Postgres keeps a plan until the table is next analyzed, which may be a minute into a rush. One that was made
// for a nearly empty table can read all of it for each row of a batch.
func (tx Tx) replan(ctx context.Context, written int64) error {
	const key = "written when planned"
	data := tx.tx.Conn().PgConn().CustomData()
	if then, _ := data[key].(int64); written <= 2*then {
		return nil
	}
	data[key] = written
	_, err := tx.tx.Exec(ctx, "DISCARD PLANS")
	return err
}
