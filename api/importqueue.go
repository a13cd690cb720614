package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"golang.org/x/sync/semaphore"

	"registrar/internal/enrollment"
	"registrar/internal/importer"
)

const (
	// uploadRoom is for the files that a process holds, whether they are arriving, waiting or being imported.
	uploadRoom = 2 * importer.MaxBytes
	// workRoom is for the content of those being imported. A million short rows fill it, so a larger file runs alone.
	workRoom = 8 << 20
	// longestWait, at each of the two, leaves an import some of its own time.
	longestWait = 4 * time.Minute
)

var errImportsBusy = enrollment.Retry("Other imports are still running, and nothing was imported; send the file again")

// importQueue bounds the memory of a process's imports, by having them wait in their order of arrival.
type importQueue struct{ uploads, work *semaphore.Weighted }

func newImportQueue() importQueue {
	return importQueue{semaphore.NewWeighted(uploadRoom), semaphore.NewWeighted(workRoom)}
}

// admitUpload leaves a body unread until there is room for it.
func (q importQueue) admitUpload(ctx huma.Context, next func(huma.Context)) {
	request, w := humachi.Unwrap(ctx)
	size := request.ContentLength
	if size < 0 {
		size = importer.MaxBytes
	}
	leave, err := enter(ctx.Context(), q.uploads, size)
	if err != nil {
		Fail(w, request, err)
		return
	}
	defer leave()
	next(ctx)
}

// admitWork waits until there is room to import a file.
func (q importQueue) admitWork(ctx context.Context, file []byte) (leave func(), err error) {
	return enter(ctx, q.work, min(importer.UnpackedSize(file), workRoom))
}

func enter(ctx context.Context, room *semaphore.Weighted, size int64) (leave func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if room.Acquire(ctx, size) != nil {
		return nil, errImportsBusy
	}
	return func() { room.Release(size) }, nil
}
