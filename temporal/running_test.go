package temporal

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"registrar/workflows"
)

func TestEachKindOfJobNamesAWorkflow(t *testing.T) {
	t.Parallel()
	var types []string
	for _, workflow := range workflows.All {
		types = append(types, strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(workflow).Pointer()).Name(), "registrar/workflows."))
	}
	for name := range jobKinds {
		assert.Contains(t, types, name)
	}
}
