package annotation

import (
	"slices"
	"strconv"
	"strings"
)

// cutLineNumber reads ":9", ":9-12", ":9:4" or " line 9", and names the anchor as GitHub would.
func cutLineNumber(text string) (parsedTarget, bool) {
	signs := []string{":L", ":", " line ", " lines ", ", line ", ", lines "}
	sign := slices.IndexFunc(signs, func(sign string) bool {
		return strings.HasPrefix(text, sign) && numberLength(text[len(sign):]) > 0
	})
	if sign < 0 {
		return parsedTarget{}, false
	}
	name := text[len(signs[sign]):]
	digits := runLength(name, isDigit)
	anchor, rest := "L"+name[:digits], name[digits:]
	if startsWithAny(rest, "-:") {
		second := strings.TrimPrefix(rest[1:], "L")
		if more := runLength(second, isDigit); more > 0 {
			if rest[0] == '-' {
				anchor += "-L" + second[:more]
			}
			rest = second[more:]
		}
	}
	anchored := anchorAt(text, name, len(name)-len(rest), LineNumber)
	anchored.anchor = anchor
	return anchored, !continuesName(rest)
}

// Lines returns the lines that an anchor such as "L9", "L9-L12" or "L9C2-L12C4" names.
func Lines(anchor string) (first, last int, ok bool) {
	if !startsWithAny(anchor, "Ll") {
		return 0, 0, false
	}
	line := func(text string) (int, bool) {
		digits, column, hasColumn := strings.Cut(strings.TrimPrefix(text, "L"), "C")
		number, _ := strconv.Atoi(digits) // too large a number is the largest, which no file reaches
		isNumber := func(text string) bool { return text != "" && isAll(text, isDigit) }
		return number, isNumber(digits) && (!hasColumn || isNumber(column))
	}
	from, to, isRange := strings.Cut(strings.ToUpper(anchor), "-")
	if !isRange {
		to = from
	}
	first, firstOK := line(from)
	last, lastOK := line(to)
	return min(first, last), max(first, last), firstOK && lastOK
}
