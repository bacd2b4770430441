@param org.tracts.reports.ListingLinks links
@param org.tracts.results.AtlCoverage coverage
@param int point
@param String text
!{var span = coverage.probes().get(point).span();}@template.place(links, span.file(), span.line(), text)