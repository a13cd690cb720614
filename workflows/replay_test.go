package workflows

import (
	"log/slog"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/worker"
)

// A failure here means that the change would break the runs that are open during an upgrade: guard it with
// workflow.GetVersion. To record the histories anew, as for a new workflow:
//
//	go test ./tests/e2e -run TestRecordHistories -record-histories
func TestSavedHistoriesReplay(t *testing.T) {
	for _, workflow := range slices.Concat(All, OfConsumers, OfMail) {
		name := strings.TrimPrefix(filepath.Ext(runtime.FuncForPC(reflect.ValueOf(workflow).Pointer()).Name()), ".")
		t.Run(name, func(t *testing.T) {
			replayer := worker.NewWorkflowReplayer()
			replayer.RegisterWorkflow(workflow)
			require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(slog.New(slog.DiscardHandler), filepath.Join("testdata", name+".json")))
		})
	}
}
