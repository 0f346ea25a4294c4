package record

import (
	"regexp"
	"strings"
)

// A Screen is what a user sees of a view at one moment.
type Screen struct {
	// Lines holds the visible text, one entry for each block, SVG label, field
	// value and string drawn on a canvas.
	Lines []string `json:"lines"`
	// PictureArea adds up the canvases, images, videos and painted shapes.
	PictureArea int `json:"pictureArea"`
	// Selected has the text of each row or option that is ticked or chosen.
	Selected []string `json:"selected"`
	// Spinner names an element that signals work in progress, if there is one.
	Spinner string `json:"spinner,omitempty"`
	// Look is a digest that differs between screens that look different.
	Look string `json:"look"`

	Width  int `json:"width"` // of the frame, in CSS pixels
	Height int `json:"height"`
	// ContentHeight is how high the frame must be for nothing to be cut off, and
	// ScrolledHeight how high for no inner scroller to hide anything either.
	ContentHeight  int `json:"contentHeight"`
	ScrolledHeight int `json:"scrolledHeight"`
	// Capped is set when the host, not the view, decides the frame's height.
	Capped bool `json:"capped,omitempty"`

	Overflow *Overflow   `json:"overflow,omitempty"`
	Faint    []FaintText `json:"faint,omitempty"`
}

// An Overflow is content that does not fit.
type Overflow struct {
	Element string `json:"element"`
	Excess  int    `json:"excess"` // in CSS pixels
	// ClippedBy names the element that cuts Text off. Without one, the page scrolls.
	ClippedBy string `json:"clippedBy,omitempty"`
	Text      string `json:"text,omitempty"`
}

// FaintText is all the text in one colour that is hard to read on one background.
type FaintText struct {
	Element    string  `json:"element"` // the first of Count
	Text       string  `json:"text"`
	Count      int     `json:"count"`
	Color      string  `json:"color"` // as painted, in #rrggbb form
	Background string  `json:"background"`
	Ratio      float64 `json:"ratio"`
}

// Blank reports whether there is nothing to see.
func (s *Screen) Blank() bool { return len(s.Lines) == 0 && s.PictureArea == 0 && s.Spinner == "" }

// iconArea is the most that the pictures of a screen can cover and still be mere icons and logos.
const iconArea = 80 * 80

// loadingText matches what a view says while it waits, in the commonest languages of the web.
var loadingText = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:` +
	`(?:still |now )?(?:loading|fetching|connecting|initiali[sz]ing|please wait|one moment|just a moment)\b|` +
	`(?:waiting for|awaiting) (?:the |a )?(?:data|tool|result|response|host|server)|` +
	`cargando|carregando|a carregar|chargement|caricamento|wird geladen|lädt|lade |laden[.…]|laddar|ładowanie|` +
	`načítání|yükleniyor|memuat|đang tải|загрузка|завантаження|جار.? التحميل|טוען)|` +
	`wird geladen|werden geladen|読み込み中|読込中|加载中|正在加载|載入中|로딩 중|불러오는 중`)

var (
	// busyText matches a phrase that means waiting only because it trails off.
	busyText = regexp.MustCompile(`(?i)^[^\pL\pN]*(?:searching|finding|looking|getting|retrieving|gathering|preparing|working|` +
		`processing|generating|calculating|rendering|hang on|hold on|just a sec).*(?:…|\.\.\.)$`)
	// outcomeText matches one that tells how things ended, even if it trails off.
	outcomeText = regexp.MustCompile(`(?i)\b(?:no|not|nothing|none|sorry|oops|try again)\b`)
)

// Waiting returns the text or element by which the screen says that it is loading, or "" if
// none does. A screen with a real picture on it is not waiting, whatever else it says.
func (s *Screen) Waiting() string {
	const longestNotice = 80
	if s.PictureArea > iconArea {
		return ""
	}
	for _, line := range s.Lines {
		// In any language, a short, lone phrase that trails off means that more is to come.
		trailsOff := len(s.Lines) == 1 && strings.Count(line, " ") < 4 && (strings.HasSuffix(line, "…") || strings.HasSuffix(line, "..."))
		if len(line) <= longestNotice && (trailsOff && !outcomeText.MatchString(line) || loadingText.MatchString(line) || busyText.MatchString(line)) {
			return line
		}
	}
	return s.Spinner
}
