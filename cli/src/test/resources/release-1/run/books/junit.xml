<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
<testsuite name="books" tests="2" failures="2" errors="0" skipped="0">
<testcase classname="books" name="single = true">
<failure type="fail" message="1 of 2 models failed; 95% interval 1.2% to 98.8%">1 of 2 models failed; 95% interval 1.2% to 98.8%

Constraint Book::inv#3 on 6 models in 2 strata
  rate: 75%, interval 34.9% to 96.9%
  model: 2 objects, shrunk
  Book::inv#3 is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.title = self.title) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-Book-inv-3-68b5e9b8/source.xmi
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;

Constraint samePages on 6 models in 2 strata
  rate: 75%, interval 34.9% to 96.9%
  model: 2 objects, shrunk
  samePages is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.pages = self.pages) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-samePages/source.xmi
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;
Report: run/books/report.html</failure></testcase>
<testcase classname="books" name="single = false">
<failure type="fail" message="5 of 6 models failed; 95% interval 35.8% to 99.6%">5 of 6 models failed; 95% interval 35.8% to 99.6%

Constraint Book::inv#3 on 6 models in 2 strata
  rate: 75%, interval 34.9% to 96.9%
  model: 2 objects, shrunk
  Book::inv#3 is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.title = self.title) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-Book-inv-3-68b5e9b8/source.xmi
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;

Constraint samePages on 6 models in 2 strata
  rate: 75%, interval 34.9% to 96.9%
  model: 2 objects, shrunk
  samePages is false for Book //@books.0
    Card.allInstances()-&gt;exists(c | c.pages = self.pages) is false
      Card.allInstances() = Set{}
  suspects:
    Book2Card (Catalogue.atl:4) did not match Book //@books.0, nor did any other rule
      from b : Shelves!Book (b.pages &lt; 6)
  to see it again:
    tracts check tract.yaml --source run/books/failures/constraint-samePages/source.xmi
  source model:
    &lt;?xml version="1.0" encoding="UTF-8"?&gt;
    &lt;shelves:Shelf xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:shelves="urn:shelves"&gt;
      &lt;books title="v1" pages="6"/&gt;
    &lt;/shelves:Shelf&gt;
Report: run/books/report.html</failure></testcase>
<system-out>6 of 8 models failed. With 95% confidence 34.9% to 96.9% of models drawn with these weights and this scope would (estimate: 75%).
</system-out></testsuite></testsuites>
