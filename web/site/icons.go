package site

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
)

// icons are what the manifest and index.html name. The square ones are for
// systems that cut their own shape.
var icons = []struct {
	path    string
	pixels  int
	rounded bool
}{
	{"icons/rounded-192.png", 192, true},
	{"icons/rounded-512.png", 512, true},
	{"icons/square-180.png", 180, false},
	{"icons/square-512.png", 512, false},
}

// logo is as much of SVG as page/icon.svg uses: round-ended lines on a tile.
type logo struct {
	Tile struct {
		Size   float64 `xml:"width,attr"`
		Radius float64 `xml:"rx,attr"`
		Fill   paint   `xml:"fill,attr"`
	} `xml:"rect"`
	Flake struct {
		Width float64 `xml:"stroke-width,attr"`
		Lines []line  `xml:"line"`
	} `xml:"g"`
}

type line struct {
	X1     float64 `xml:"x1,attr"`
	Y1     float64 `xml:"y1,attr"`
	X2     float64 `xml:"x2,attr"`
	Y2     float64 `xml:"y2,attr"`
	Stroke paint   `xml:"stroke,attr"`
}

type paint struct{ r, g, b uint8 }

// UnmarshalText reads #rrggbb.
func (p *paint) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "#%2x%2x%2x", &p.r, &p.g, &p.b)
	return err
}

// addIcons draws the PNG icons, so that the logo exists once and as text.
func (files Files) addIcons() error {
	const source = "page/icon.svg"
	var l logo
	if err := xml.Unmarshal(files[source], &l); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	for _, icon := range icons {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, l.draw(icon.pixels, icon.rounded)); err != nil {
			return err
		}
		files[icon.path] = encoded.Bytes()
	}
	return nil
}

func (l logo) draw(pixels int, rounded bool) image.Image {
	scale := float64(pixels) / l.Tile.Size
	// An edge that runs through a pixel covers part of it.
	coverage := func(outside float64) float64 { return min(max(0.5-outside*scale, 0), 1) }
	picture := image.NewNRGBA(image.Rect(0, 0, pixels, pixels))
	for row := range pixels {
		for column := range pixels {
			x, y := (float64(column)+0.5)/scale, (float64(row)+0.5)/scale
			ink, opacity := l.Tile.Fill, 1.0
			for _, arm := range l.Flake.Lines {
				ink = ink.mix(arm.Stroke, coverage(arm.distance(x, y)-l.Flake.Width/2))
			}
			if rounded {
				opacity = coverage(l.outsideTile(x, y))
			}
			picture.SetNRGBA(column, row, color.NRGBA{ink.r, ink.g, ink.b, uint8(math.Round(255 * opacity))})
		}
	}
	return picture
}

func (l logo) outsideTile(x, y float64) float64 {
	half, radius := l.Tile.Size/2, l.Tile.Radius
	intoCorner := func(v float64) float64 { return max(math.Abs(v-half)-(half-radius), 0) }
	return math.Hypot(intoCorner(x), intoCorner(y)) - radius
}

func (l line) distance(x, y float64) float64 {
	dx, dy := l.X2-l.X1, l.Y2-l.Y1
	along := min(max(((x-l.X1)*dx+(y-l.Y1)*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(x-l.X1-along*dx, y-l.Y1-along*dy)
}

func (p paint) mix(other paint, share float64) paint {
	if share == 0 {
		return p
	}
	blend := func(from, to uint8) uint8 { return uint8(math.Round(float64(from)*(1-share) + float64(to)*share)) }
	return paint{blend(p.r, other.r), blend(p.g, other.g), blend(p.b, other.b)}
}
