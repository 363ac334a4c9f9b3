package site

import (
	"bytes"
	"encoding/json"
	"image/color"
	"image/png"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// released builds a small site around the real index.html and service worker.
func released(t *testing.T, changes Files) Files {
	t.Helper()
	files := sources(t)
	maps.Copy(files, changes)
	if err := files.addRelease(); err != nil {
		t.Fatal(err)
	}
	return files
}

func sources(t *testing.T) Files {
	t.Helper()
	files := Files{pageWasm: []byte("page"), clientWasm: []byte("client"), "client/index.js": []byte("//"), "client/a.d.ts": []byte("//")}
	for _, name := range []string{"index.html", "manifest.webmanifest", "page/icon.svg", serviceWorker} {
		content, err := os.ReadFile("../" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = content
	}
	return files
}

func releaseOf(files Files) string {
	return string(regexp.MustCompile(`release-[0-9a-f]+`).Find(files["index.html"]))
}

func TestAReleaseIsNamedAfterItsContent(t *testing.T) {
	first := released(t, nil)
	if !maps.EqualFunc(first, released(t, nil), bytes.Equal) {
		t.Error("two builds of the same sources differ")
	}
	for _, name := range []string{pageWasm, "client/index.js", "page/new.css", "manifest.webmanifest"} {
		if releaseOf(released(t, Files{name: []byte("changed")})) == releaseOf(first) {
			t.Errorf("a change to %s left the name as it was", name)
		}
	}
}

func TestTheServiceWorkerListsWhatThePageLoads(t *testing.T) {
	files := released(t, nil)
	var listed map[string]string
	_, list, _ := bytes.Cut(files[serviceWorker], []byte("const FILES = "))
	if err := json.NewDecoder(bytes.NewReader(list)).Decode(&listed); err != nil {
		t.Fatal(err)
	}
	in := releaseOf(files) + "/"
	want := []string{"index.html", "manifest.webmanifest", in + "client/index.js", in + "page/icon.svg", in + pageWasm}
	if got := slices.Sorted(maps.Keys(listed)); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	for name, sum := range listed {
		if sum != integrity(files[name]) {
			t.Errorf("the digest of %s is not that of its final content", name)
		}
	}
}

func TestIcons(t *testing.T) {
	files := sources(t)
	if err := files.addIcons(); err != nil {
		t.Fatal(err)
	}
	for _, icon := range icons {
		if !strings.Contains(string(files["index.html"])+string(files["manifest.webmanifest"]), icon.path) {
			t.Errorf("nothing names %s", icon.path)
		}
		picture, err := png.Decode(bytes.NewReader(files[icon.path]))
		if err != nil {
			t.Fatal(err)
		}
		if _, _, _, alpha := picture.At(0, 0).RGBA(); (alpha == 0) != icon.rounded {
			t.Errorf("%s: the corner's alpha is %d", icon.path, alpha)
		}
		arm := color.NRGBAModel.Convert(picture.At(icon.pixels/2, icon.pixels/4))
		if arm != (color.NRGBA{0x7a, 0xb0, 0xff, 0xff}) {
			t.Errorf("%s: the top arm is %v", icon.path, arm)
		}
	}
}
