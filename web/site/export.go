package site

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

const (
	receiptName    = ".flakelab-export.json"
	receiptVersion = 1
)

// receipt records what an export wrote, so that the next can tell our files
// from anyone else's.
type receipt struct {
	Version int               `json:"version"`
	Digests map[string]string `json:"files"`
}

// Export writes files into dir. It replaces or removes only what an earlier
// export wrote and nobody has changed since; if anything else is in the way, it
// writes nothing.
func Export(files Files, dir string) (err error) {
	if dir == "" {
		return errors.New("-export needs the name of a folder")
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	// A Root keeps links and the receipt's paths from leading out of dir.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()

	earlier, err := readReceipt(root)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		present, err := root.ReadFile(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil || digest(present) != earlier.Digests[name] && !bytes.Equal(present, files[name]) {
			return fmt.Errorf("%s in %s is not from an export, or was changed since; nothing was written: move it, or export to another folder", name, dir)
		}
	}
	for name, written := range earlier.Digests {
		if present, err := root.ReadFile(name); err == nil && files[name] == nil && digest(present) == written {
			if err := remove(root, name); err != nil {
				return err
			}
		}
	}
	return write(root, files)
}

// remove deletes a file, and the folders that this leaves empty.
func remove(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		// Remove would also unlink a link to a folder, which is not ours.
		if info, _ := root.Lstat(dir); info == nil || !info.IsDir() {
			break
		}
		_ = root.Remove(dir) // fails if anything is left in it
	}
	return nil
}

func readReceipt(root *os.Root) (receipt, error) {
	var earlier receipt
	data, err := root.ReadFile(receiptName)
	if errors.Is(err, fs.ErrNotExist) {
		return earlier, nil
	}
	if err != nil {
		return earlier, err
	}
	if json.Unmarshal(data, &earlier) != nil || earlier.Version != receiptVersion {
		return earlier, fmt.Errorf("%s in %s is damaged or from a newer release; export to another folder", receiptName, root.Name())
	}
	return earlier, nil
}

func write(root *os.Root, files Files) error {
	written := receipt{Version: receiptVersion, Digests: map[string]string{}}
	for name, content := range files {
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := root.WriteFile(name, content, 0o644); err != nil {
			return err
		}
		written.Digests[name] = digest(content)
	}
	data, err := json.MarshalIndent(written, "", "  ")
	if err != nil {
		return err
	}
	return root.WriteFile(receiptName, data, 0o644)
}
