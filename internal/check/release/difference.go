package release

import (
	"image"
	"image/color"
	"slices"
)

const (
	// tolerance is how far a channel may differ, out of 255, before anyone could see it.
	tolerance = 3
	// margin is how far around an unsteady pixel nothing is judged. The next digit of a clock has other pixels.
	margin = 24
)

// A difference is the pixels in which two pictures differ.
type difference struct {
	before, after image.Image
	bounds        image.Rectangle
	changed       []image.Point
}

// differenceOf compares the first take of each of two scenes, away from wherever the takes of one scene disagree.
// It returns nil if nothing differs.
func differenceOf(before, after []image.Image) *difference {
	d := &difference{before: before[0], after: after[0], bounds: before[0].Bounds().Union(after[0].Bounds())}
	unsteady := map[image.Point]bool{} // by squares of the margin's size
	for _, takes := range [][]image.Image{before, after} {
		for _, take := range takes[1:] {
			for _, p := range differingPixels(takes[0], take) {
				unsteady[p.Div(margin)] = true
			}
		}
	}
	d.changed = slices.DeleteFunc(differingPixels(d.before, d.after), func(p image.Point) bool {
		for i := range 9 {
			if unsteady[p.Div(margin).Add(image.Pt(i%3-1, i/3-1))] {
				return true
			}
		}
		return false
	})
	if len(d.changed) == 0 {
		return nil
	}
	return d
}

func differingPixels(a, b image.Image) (points []image.Point) {
	both, either := a.Bounds().Intersect(b.Bounds()), a.Bounds().Union(b.Bounds())
	for y := range either.Dy() {
		for x := range either.Dx() {
			if p := image.Pt(x, y); !p.In(both) || !alike(a.At(x, y), b.At(x, y)) {
				points = append(points, p)
			}
		}
	}
	return points
}

func alike(a, b color.Color) bool {
	near := func(x, y uint32) bool { return (max(x, y)-min(x, y))>>8 <= tolerance }
	ar, ag, ab, _ := a.RGBA()
	br, bg, bb, _ := b.RGBA()
	return near(ar, br) && near(ag, bg) && near(ab, bb)
}

// share is the part of the frame that changed, from 0 to 1.
func (d *difference) share() float64 {
	return float64(len(d.changed)) / float64(d.bounds.Dx()*d.bounds.Dy())
}

// picture returns the new view in pale grey, with what changed in red.
func (d *difference) picture() image.Image {
	picture := image.NewRGBA(d.bounds)
	for y := range d.bounds.Dy() {
		for x := range d.bounds.Dx() {
			grey := color.GrayModel.Convert(d.after.At(x, y)).(color.Gray)
			picture.Set(x, y, color.Gray{Y: 192 + grey.Y/4})
		}
	}
	for _, p := range d.changed {
		picture.Set(p.X, p.Y, color.RGBA{R: 220, A: 255})
	}
	return picture
}
