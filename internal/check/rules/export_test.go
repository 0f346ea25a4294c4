package rules

// CheckWith is as [Check], but runs these rules in this order.
var CheckWith = check
