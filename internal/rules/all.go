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

		// What a server declares and answers.

		// How a view behaves.

		// What the model knows.

		// How tools are designed.

		// How a view looks.
	}
}
