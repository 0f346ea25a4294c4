package rules

import (
	"regexp"
	"strings"
)

// This file holds every list of words that a rule goes by. A word can be missing
// from one, or mean something else, so whatever rests on them is at most a warning.

var (
	// englishOnly are common in descriptions, and are words of no other widespread language.
	englishOnly = strings.Fields(`the and with from that this each their your which given return returns
		get gets takes fetch fetches retrieve retrieves current about search searches find finds`)
	// englishToo are also words of other languages, though seldom two of them.
	englishToo = strings.Fields("a an of for to by in is it as at or on one")
	// notEnglish are among the commonest words of other languages in the Latin alphabet.
	notEnglish = strings.Fields(`het een van voor der das dem den ein eine und mit el del una para con por le les des
		une avec pour il della di che um uma com os och og til med att jest dla yang dan untuk ve bir`)
)

var (
	// viewWords send the reader to the view.
	viewWords = wordSet("widget ui iframe above below onscreen screen")
	// comparison matches "above" and "below" where they weigh one thing against another.
	comparison = regexp.MustCompile(`(?i)\b(?:above|below)\s+(?:(?:an?|the|your|its|their|this|that|average|normal|zero)\b|\W?\d)`)
	// showingWords say that something is on display, without saying what.
	showingWords = wordSet(`see display displayed displaying render rendered rendering show shown showing
		view viewer app interactive opened opening loaded loading here presented visible`)
	// announcingWords can be an answer by themselves, but add nothing to an announcement.
	announcingWords = strings.Fields("take out available picked chosen selected top best found matching")
	// emptyWords tell a reader nothing of the answer.
	emptyWords = wordSet(`ok okay done success successful successfully succeeded complete completed finished ready
		result output response content data detail information info item list card panel component interface
		table chart graph dashboard visualization visualisation embedded attached inline tool call executed
		generated created updated returned retrieved fetched requested structured status true null undefined
		object todo tbd placeholder n text message please check look refer use open now user
		require required support supported capable compatible enabled client host mcp that which
		a an the this these it its is are be been being has have was were will can you your i we
		to of in on at for with and as s go there all more full`)
)

var (
	displayWords = wordSet(`display displayed displaying show shown showing render rendered rendering present presented
		visualize visualise visualized visualization visualisation visual visually draw drawn plot preview see screen
		view viewer widget ui interactive interactively interface dashboard embed embedded inline play player`)
	// openingVerbs say that a tool displays only when they start a sentence: "open jobs" does not.
	openingVerbs = wordSet("open launch")
	supplyWords  = wordSet("search tool result list user call")
	sourceWords  = wordSet("returned obtained found previous previously earlier prior first after")
)

var (
	searchVerbs = wordSet("search find list query lookup browse")
	readVerbs   = wordSet("get fetch read load")
	renderVerbs = wordSet("render show display view open present draw")
)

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

// failureWords match a screen that tells of a failure.
var failureWords = regexp.MustCompile(`(?i)error|fail|could(n.t| not)|unable|unavailable|went wrong|fehler|erreur|errore|エラー|错误|오류|ошибка`)

// loadError matches what is thrown when a picture, a sound or a font does not arrive.
var loadError = regexp.MustCompile(`(?i)load|decod|fetch|network|source|not an Error`)
