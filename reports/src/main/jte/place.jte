@import org.tracts.reports.*
@param ListingLinks links
@param String file
@param int line
@param String text
!{var anchor = links.anchor(file, line);}@if(anchor.isPresent())<a href="#${anchor.get()}">${text}</a>@else${text}@endif