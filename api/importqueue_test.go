package api

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"registrar/internal/importer"
)

func TestALargeImportRunsAlone(t *testing.T) {
	queue := newImportQueue()
	leave, err := queue.admitWork(t.Context(), []byte("id,seats"))
	require.NoError(t, err)
	leaveToo, err := queue.admitWork(t.Context(), []byte("id,seats"))
	require.NoError(t, err, "small files share the room")
	assert.False(t, queue.work.TryAcquire(workRoom))
	leave()
	leaveToo()

	leave, err = queue.admitWork(t.Context(), make([]byte, workRoom+1))
	require.NoError(t, err)
	assert.False(t, queue.work.TryAcquire(1))
	leave()
	assert.True(t, queue.work.TryAcquire(workRoom))
}

func TestAnUploadOfUnknownLengthCountsAsTheLargest(t *testing.T) {
	queue := newImportQueue()
	upload := func(ctx context.Context, meanwhile func()) int {
		request, w := httptest.NewRequestWithContext(ctx, http.MethodPost, "/", nil), httptest.NewRecorder()
		request.ContentLength = -1
		queue.admitUpload(humachi.NewContext(&huma.Operation{}, request, w), func(huma.Context) { meanwhile() })
		return w.Code
	}
	assert.Equal(t, http.StatusOK, upload(t.Context(), func() {
		assert.False(t, queue.uploads.TryAcquire(uploadRoom-importer.MaxBytes+1))
	}))

	require.True(t, queue.uploads.TryAcquire(uploadRoom), "the room is given back")
	ctx, giveUp := context.WithCancel(t.Context())
	giveUp()
	assert.Equal(t, http.StatusServiceUnavailable, upload(ctx, func() { t.Error("the body was read") }))
}
