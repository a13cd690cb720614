# What the generator reads in place of parts of openapi.yaml, so that released Go code still compiles.
overlay: 1.0.0
info:
  title: The Go client's released signatures
  version: "1"
actions:
  - description: >-
      These were released with no query or header parameter, and a first one would add an argument to their methods.
      Callers use WithQuery and WithHeader.
    target: >-
      $.paths.*[?match(@.operationId, '(createCourse|getCourse|updateCourse|removeCourse|getCatalogFacets)')
      || match(@.operationId, '(createUser|getUser|updateUser|removeUser|getMe)')
      || match(@.operationId, '(listTerms|putTerm|putStanding|getEnrollment|markNotificationRead|markNotificationsRead)')
      || match(@.operationId, '(getAnalytics|getDepartmentAnalytics|exportCourses|exportUsers)')
      || match(@.operationId, '(getSystem|reconcile|replayDeadLetters)')].parameters[?@.in != 'path']
    remove: true
