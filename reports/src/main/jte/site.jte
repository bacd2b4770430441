@param org.tracts.reports.ListingLinks links
@param org.tracts.engine.CodeLocation site
@template.place(links, site.file(), site.line(), site.toString())