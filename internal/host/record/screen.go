package record

// A Screen is what a user sees of a view at one moment.
type Screen struct {
	// Lines holds the visible text, one entry for each block, SVG label, field
	// value and string drawn on a canvas.
	Lines []string `json:"lines"`
	// PictureArea adds up the canvases, images, videos and painted shapes.
	PictureArea int `json:"pictureArea"`
	// Selected has the text of each row or option that is ticked or chosen.
	Selected []string `json:"selected"`
	// Handlers has the value of each handler of the Markup variation that is in the page.
	Handlers []string `json:"handlers,omitempty"`
	// Spinner names an element that signals work in progress, if there is one.
	Spinner string `json:"spinner,omitempty"`
	// Look is a digest that differs between screens that look different.
	Look string `json:"look"`
	// Unread is set for a page so large that the middle of its long lists was not read. It is a digest of
	// that part. Where two screens differ in it, text that only one has may be on the other too.
	Unread string `json:"unread,omitempty"`
	// ShiftedDay is set if the screen has a day that is another one west of UTC.
	ShiftedDay *ShiftedDay `json:"shiftedDay,omitempty"`
	// LostFocus is set if the field that was being typed in has been replaced by a copy without the focus.
	LostFocus bool `json:"lostFocus,omitempty"`
	// Theme is the host's at that moment: "light" or "dark".
	Theme string `json:"theme,omitempty"`

	Width  int `json:"width"` // of the frame, in CSS pixels
	Height int `json:"height"`
	// ContentHeight is how high the frame must be for nothing to be cut off, and
	// ScrolledHeight how high for no inner scroller to hide anything either.
	ContentHeight  int `json:"contentHeight"`
	ScrolledHeight int `json:"scrolledHeight"`
	// Capped is set when the host, not the view, decides the frame's height.
	Capped bool `json:"capped,omitempty"`

	// The rest is judged only of a screen that has come to rest.

	Overflow *Overflow `json:"overflow,omitempty"`
	// Strays are the floating boxes, such as menus, that have text outside the frame.
	Strays []Stray `json:"strays,omitempty"`
	// Unsafe is a pinned text or control that lies under a safe area.
	Unsafe    *Stray      `json:"unsafe,omitempty"`
	Faint     []FaintText `json:"faint,omitempty"`
	Tiny      *TinyText   `json:"tiny,omitempty"`
	Overprint *Overprint  `json:"overprint,omitempty"`
	// StrayZero has the text of a row with a bare 0 where other rows have an element.
	StrayZero string `json:"strayZero,omitempty"`
	// Tone is set if most of the frame is plainly light, or plainly dark.
	Tone *Tone `json:"tone,omitempty"`
	// Review is set only in a run that is ForReview.
	Review *Review `json:"review,omitempty"`
}

// A Review is what a directory's conditions ask of a screen.
type Review struct {
	// Scroller names an element that scrolls up and down, and Opaque is "html" or "body" if that has a background.
	Scroller    string       `json:"scroller,omitempty"`
	Opaque      string       `json:"opaque,omitempty"`
	SmallTarget *SmallTarget `json:"smallTarget,omitempty"`
	// BelowAA is the faintest text that misses the contrast of WCAG AA.
	BelowAA *FaintText `json:"belowAA,omitempty"`
}

// A SmallTarget is the smallest of the controls that are too small for a finger.
type SmallTarget struct {
	Element string `json:"element"`
	Label   string `json:"label"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
	Others  int    `json:"others"`
}

// A ShiftedDay is a date with no time, as the view writes it in UTC and west of that.
type ShiftedDay struct {
	Meant string `json:"meant"`
	West  string `json:"west"`
}

// An Overflow is content that does not fit.
type Overflow struct {
	Element string `json:"element"`
	Excess  int    `json:"excess"` // in CSS pixels
	// ClippedBy names the element that cuts Text off. Without one, the page scrolls.
	ClippedBy string `json:"clippedBy,omitempty"`
	Text      string `json:"text,omitempty"`
}

// A Stray is something that is lost at an edge of the frame.
type Stray struct {
	Element string `json:"element"`
	Text    string `json:"text"`
	Side    string `json:"side"`   // "left", "top", "right" or "bottom"
	Excess  int    `json:"excess"` // in CSS pixels
}

// FaintText is the text in one colour that is hard to read on one background.
type FaintText struct {
	Element    string  `json:"element"` // the first that has it
	Text       string  `json:"text"`
	Color      string  `json:"color"` // as painted, in #rrggbb form
	Background string  `json:"background"`
	Ratio      float64 `json:"ratio"`
}

// TinyText is the smallest text on a screen, where that is too small to read.
type TinyText struct {
	Element string  `json:"element"`
	Text    string  `json:"text"`
	Size    float64 `json:"size"` // of its font on screen, in CSS pixels
}

// An Overprint is two texts in one place.
type Overprint struct {
	Element      string `json:"element"`
	Text         string `json:"text"`
	OtherElement string `json:"otherElement"`
	OtherText    string `json:"otherText"`
}

// A Tone is the colour of most of a page.
type Tone struct {
	Theme string `json:"theme"` // the one that it suits
	Color string `json:"color"` // in #rrggbb form
}

// Blank reports whether there is nothing to see.
func (s *Screen) Blank() bool { return len(s.Lines) == 0 && s.PictureArea == 0 && s.Spinner == "" }
