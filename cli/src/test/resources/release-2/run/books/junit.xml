<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="books" tests="3" failures="1" errors="0" skipped="0" time="0.285">
<testcase classname="books" name="single = true" time="0.011">
<system-out>0 of 2 models failed; 95% interval 0% to 84.2% for models made this way
Population: generative, with these weights and this scope. In this stratum: 0 repaired, 2 different models.</system-out></testcase>
<testcase classname="books" name="single = false" time="0.067">
<failure type="fail" message="4 of 6 models failed; 95% interval 22.2% to 95.7% for models made this way">4 of 6 models failed; 95% interval 22.2% to 95.7% for models made this way
Population: generative, with these weights and this scope. In this stratum: 0 repaired, 6 different models.

Constraint Book::inv#3 on 4 models in 1 stratum
  rate: 50%, interval 15.7% to 84.3%
  model: 2 objects, shrunk from 3
  Book::inv#3 is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.title = self.title) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-Book-inv-0436a4b3/source.xmi
  cause constraint-Book-inv-0436a4b3: Constraint Book::inv#3 is broken
  to do: mend Book2Card (Catalogue.atl:4)
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;

Constraint samePages on 4 models in 1 stratum
  rate: 50%, interval 15.7% to 84.3%
  model: 2 objects, shrunk from 3
  samePages is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.pages = self.pages) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-samePages/source.xmi
  cause constraint-Book-inv-0436a4b3: Constraint Book::inv#3 is broken
  to do: mend Book2Card (Catalogue.atl:4)
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;
Report: run/books/report.html</failure></testcase>
<testcase classname="books" name="search" time="0.206">
<system-out>Search: 180 of at most 200 runs reached no further point and found no further failure. It is no part of any estimate.</system-out></testcase>
<system-out>4 of 8 models failed. With 95% confidence 15.7% to 84.3% of models made this way would (estimate: 50%).
Population: generative, with these weights and this scope. 8 draws: 0 repaired, 8 different models.
Search: 180 of at most 200 runs reached no further point and found no further failure. It is no part of any estimate.
Cause 1, constraint-Book-inv-0436a4b3: Constraint Book::inv#3 is broken (2 failures on 4 draws; ranked by its count)
  to do: mend Book2Card (Catalogue.atl:4)</system-out></testsuite></testsuites>
