package rules

// All returns every rule, in the order of the reference.
func All() []*Rule {
	return []*Rule{
		// What a view loads and uses.
		externalOrigin,
		unbundledAsset,
		blockedFeature,
		sandboxAPI,
		tooLarge,
		build,

		// What a server declares and answers.
		invalidProtocol,
		missingResource,
		orphanView,
		mimeType,
		misplacedMeta,
		invalidMeta,
		legacyMeta,
		hostRequirement,
		stdoutNoise,
		oauthMetadata,
		textFallback,
		resultSchema,
		leakedSecret,

		// How a view behaves.
		handshake,
		viewError,
		unknownTool,
		badRequest,
		unaskedWrite,
		brokenText,
		unusedResult,
		fragileView,
		unescapedData,
		race,
		staleView,
		stalePage,
		lostFocus,
		expectation,

		// What the model knows.
		hiddenData,
		unevenData,
		silentInteraction,

		// How tools are designed.
		coupledRender,
		toolDescription,

		// How a view looks.
		overflow,
		contrast,
		illegible,
		ignoresTheme,
		sizing,
		errorState,
		pendingState,
		keyboard,

		// What a release changes.
		releaseBreak,
		visualChange,

		// What a directory asks.
		directoryRule,
	}
}
