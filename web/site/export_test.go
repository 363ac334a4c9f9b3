package site_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flakelab/flakelab/web/site"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	names, _ := filepath.Glob(filepath.Join(dir, "*.*"))
	for _, name := range names {
		if data, err := os.ReadFile(name); err == nil && !strings.HasSuffix(name, ".json") {
			found[filepath.Base(name)] = string(data)
		}
	}
	return found
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestExportReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "notes.txt", "mine")
	if err := site.Export(site.Files{"index.html": []byte("1"), "old.d/a/b.js": []byte("1"), "kept.js": []byte("1")}, dir); err != nil {
		t.Fatal(err)
	}
	put(t, dir, "kept.js", "edited")
	if err := site.Export(site.Files{"index.html": []byte("2")}, dir); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"index.html": "2", "notes.txt": "mine", "kept.js": "edited"}
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
	if _, err := os.Stat(filepath.Join(dir, "old.d")); err == nil {
		t.Error("the earlier export's folder is still there")
	}
}

func TestExportWritesNothingIfAFileIsInTheWay(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "index.html", "mine")
	err := site.Export(site.Files{"a.js": []byte("1"), "index.html": []byte("1")}, dir)
	if err == nil || !strings.Contains(err.Error(), "index.html") || !maps.Equal(contents(t, dir), map[string]string{"index.html": "mine"}) {
		t.Errorf("error %v, folder %v", err, contents(t, dir))
	}
}

func TestExportFollowsNoLinkOutOfItsFolder(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(dir, "page")); err != nil {
		t.Skip(err)
	}
	if err := site.Export(site.Files{"page/a.js": []byte("1")}, dir); err == nil || len(contents(t, elsewhere)) > 0 {
		t.Errorf("error %v; the other folder holds %v", err, contents(t, elsewhere))
	}
}
