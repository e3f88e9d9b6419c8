"test.report"() : () -> ()
