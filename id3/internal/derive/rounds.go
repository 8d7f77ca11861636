package derive

import (
	"cmp"
	"context"
	"slices"

	"github.com/playtree/playtree/id3/internal/feature"
	"github.com/playtree/playtree/internal/lists"
	"github.com/playtree/playtree/internal/parallel"
	"github.com/playtree/playtree/runtime"
)

// The size of a round.
const (
	mostRounds = 10
	// A round looks at the dearest sites, and at some of the others.
	dearestSites, otherSites = 12, 20
	// siteRows of each site are enough to rank candidates, and tuningRows to fit their knobs.
	siteRows, tuningRows = 300, 1200
	// Each site puts forward so many candidates.
	nominees = 2
	// searchWork is what a draft may spend on the order of its tests; see [grow.Budget].
	searchWork = 12e6
)

// improve returns the cheapest draft that rounds of the search come to. It stops when two rounds
// running have found nothing, or one where there is little left to find.
func (s *Search) improve(ctx context.Context, sample *sample, given []expr) draft {
	const worthwhile = 0.98
	best := newDraft(ctx, sample, given, s.found)
	latest, promising, idle := best, s.found, 0
	for i := 0; i < mostRounds && ctx.Err() == nil; i++ {
		sample.shuffle(s.random)
		sites, tested := s.someSites(latest), best.tested()
		if len(sites) == 0 {
			break
		}
		successors := s.successors(sample, slices.Concat(tested, promising))
		promising = nominate(sample, sites, feature.Distinct(s.catalogue.usual, successors))
		offered := slices.Concat(tested, retuned(sample, latest), promising, s.sums(sample, sites, tested))
		latest = newDraft(ctx, sample, given, s.withParts(offered)).settled(ctx)
		if idle++; latest.bits() < worthwhile*best.bits() {
			idle = 0
		}
		if latest.bits() < best.bits() {
			best = latest
		}
		if idle == 2 || idle == 1 && best.isNearlyExact() || len(best.tested()) == 0 {
			break
		}
	}
	return best.narrowed().thinned(ctx, searchWork/4)
}

// withParts returns some candidates, each once, and those of the catalogue that they are made of.
// A part costs nothing more to write, and is the plainer to read where it says the same.
func (s *Search) withParts(candidates []expr) []expr {
	isPart := map[string]bool{}
	for _, part := range feature.Parts(candidates...) {
		isPart[part.Key] = part.Name != ""
	}
	parts := slices.DeleteFunc(slices.Clone(s.catalogue.usual), func(f expr) bool { return !isPart[f.Key] })
	return feature.Distinct(candidates, parts)
}

// someSites returns the sites of a draft that a round looks at.
func (s *Search) someSites(d draft) []site {
	sites := d.sites()
	if len(sites) <= dearestSites+otherSites {
		return sites
	}
	others := sites[dearestSites:]
	s.random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
	return sites[:dearestSites+otherSites]
}

// successors returns the candidates that follow from some which have told something.
func (s *Search) successors(sample *sample, telling []expr) (all []expr) {
	const mostTelling, mostCombined = 24, 10
	telling = firstOf(feature.Distinct(telling), mostTelling)
	var numbers []*number
	few := sample.Part(sample.some(sample.labelled.Rows(), siteRows))
	for i, f := range telling {
		if f.Fitted {
			all = append(all, variants(f, few)...)
		}
		if values := few.Values(f); i < mostCombined && f.IsNumber() && !isNested(f) {
			numbers = append(numbers, measure(f, values, values))
		}
	}
	inputs := firstOf(s.catalogue.log.scalars, 2*mostAnchors)
	return slices.Concat(s.catalogue.kin(telling), all, combinations(numbers, inputs))
}

// A nominee is a candidate with the bits that it would save at a site, less its price.
type nominee struct {
	expr
	worth float64
}

// nominate returns the candidates that would save most at each site, with their knobs fitted there.
func nominate(sample *sample, sites []site, candidates []expr) []expr {
	places := lists.Map(sites, func(s site) []int32 { return s.places })
	g := newGauge(sample, places, siteRows)
	// Neighbours in the catalogue share parts, so each job takes a run of them.
	const run = 128
	gains, prices := make([][]float64, len(candidates)), make([]float64, len(candidates))
	parallel.Each((len(candidates)+run-1)/run, func(job int) {
		m := g.meter()
		for i := job * run; i < min((job+1)*run, len(candidates)); i++ {
			gains[i], prices[i] = m.gains(candidates[i]), feature.PriceOf(candidates[i])
		}
	})
	bySite := make([][]expr, len(sites))
	parallel.Each(len(sites), func(at int) {
		var ranked []nominee
		for i, c := range candidates {
			if worth := gains[i][at] - prices[i]*g.scales[at]/2; worth > 0 {
				ranked = append(ranked, nominee{c, worth})
			}
		}
		slices.SortStableFunc(ranked, func(a, b nominee) int { return cmp.Compare(b.worth, a.worth) })
		for _, n := range firstOf(ranked, nominees) {
			bySite[at] = append(bySite[at], n.expr)
		}
		// A knob that is far off makes a candidate look worse than it is.
		const hopeful = 0.7
		for i := 0; i < len(ranked) && ranked[i].worth > hopeful*ranked[0].worth; i++ {
			if hasKnobs(ranked[i].expr) {
				tuned, _ := tune(ranked[i].expr, newGauge(sample, places[at:at+1], tuningRows).meter())
				bySite[at] = append(slices.DeleteFunc(bySite[at], hasKnobs), tuned)
				break
			}
		}
	})
	return feature.Distinct(bySite...)
}

func hasKnobs(f expr) bool { return knobsOf(f) != nil }

// retuned returns the candidates with knobs that a draft tests, each fitted again where it is first tested.
func retuned(sample *sample, d draft) []expr {
	var candidates []expr
	var places [][]int32
	for _, site := range d.sites() {
		if site.IsLeaf() {
			continue
		}
		if f := d.features[site.Split.Column]; hasKnobs(f) && !slices.Contains(candidates, f) {
			candidates, places = append(candidates, f), append(places, site.places)
		}
	}
	parallel.Each(len(candidates), func(i int) {
		candidates[i], _ = tune(candidates[i], newGauge(sample, places[i:i+1], tuningRows).meter())
	})
	return candidates
}

// sums returns the weighted sums, of inputs and of what is tested, that part two labels at some site.
func (s *Search) sums(sample *sample, sites []site, tested []expr) []expr {
	const mostInputs, mostContests = 40, 48
	var terms []expr
	for _, f := range tested {
		if f.Op == runtime.ExprAbs {
			f = f.Of[0]
		}
		// One that has no name, such as a bare difference, is better taken apart.
		if f.IsNumber() && (f.Name != "" || f.List != nil) && !isNested(f) {
			terms = append(terms, withSizes(locked(f))...)
		}
	}
	for _, n := range firstOf(s.catalogue.log.numbers, mostInputs) {
		if terms = append(terms, n.Feature); n.isSigned() {
			terms = append(terms, abs(n.Feature))
		}
	}
	var contests [][]int32
	for i, site := range sites {
		all := sample.contests(site.places)
		if i > 0 {
			all = firstOf(all, 1)
		}
		contests = append(contests, all...)
	}
	found, terms := make([]expr, min(len(contests), mostContests)), feature.Distinct(terms)
	parallel.Each(len(found), func(i int) { found[i] = sample.findSum(contests[i], terms) })
	return slices.DeleteFunc(found, func(f expr) bool { return f == nil })
}
