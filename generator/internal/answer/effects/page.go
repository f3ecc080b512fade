package effects

import (
	"strconv"

	"benchsite/generator/internal/render/panel"
)

// SectionID names the section at a position on a page.
func SectionID(position int) string { return "effect-" + strconv.Itoa(position+1) }

// What a page holds at most. Its settings share the effects and the pairs.
const valuesPerSetting, effectsPerPage, pairsPerPage = 25, 48, 800

// Sections lays out the settings of one page.
func Sections(settings []*SettingEffects, threshold float64, links panel.Links) []*SettingView {
	var sections []*SettingView
	for i, setting := range settings {
		section := NewSettingView(setting, Options{
			Threshold: threshold, Values: valuesPerSetting, Effects: effectsPerPage / len(settings), Pairs: pairsPerPage / len(settings), Links: &links,
		})
		section.ID = SectionID(i)
		section.Effects[0].Open = len(settings) == 1 && len(section.Effects) == 1
		sections = append(sections, section)
	}
	return sections
}
