package workflows

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"go.temporal.io/sdk/workflow"

	"registrar/activities"
)

func TestALongImportContinuesAsNew(t *testing.T) {
	env := newEnvironment(t)
	env.RegisterActivity(&activities.Mover{})
	env.OnActivity(mover.AdmitRows, mock.Anything, mock.Anything).Return(activities.MovedIn{More: true}, nil).Once().
		Run(func(mock.Arguments) { env.SetContinueAsNewSuggested(true) })
	env.ExecuteWorkflow(ImportEnrollments, activities.MoveIn{})
	assert.True(t, workflow.IsContinueAsNewError(env.GetWorkflowError()), env.GetWorkflowError())
}
