components:
  examples:
    400_ALREADY_ENROLLED:
      summary: ALREADY_ENROLLED
      value:
        error: User is already enrolled in this course
        code: ALREADY_ENROLLED
    400_ALREADY_WAITLISTED:
      summary: ALREADY_WAITLISTED
      value:
        error: User is already on this course's waitlist
        code: ALREADY_WAITLISTED
    400_CONSENT_REQUIRED:
      summary: CONSENT_REQUIRED
      value:
        error: CS-4998 needs the instructor's consent
        code: CONSENT_REQUIRED
    400_COURSE_FULL:
      summary: COURSE_FULL
      value:
        error: Course is full
        code: COURSE_FULL
    400_CREDIT_LIMIT:
      summary: CREDIT_LIMIT
      value:
        error: This course would make 20 credits, and the limit is 18
        code: CREDIT_LIMIT
    400_DRAW_RUNNING:
      summary: DRAW_RUNNING
      value:
        error: The draw of term 2027-SPRING is running; try again when it has ended
        code: DRAW_RUNNING
    400_DROP_DEADLINE_PASSED:
      summary: DROP_DEADLINE_PASSED
      value:
        error: The drop deadline passed at 2027-04-15T04:00:00Z
        code: DROP_DEADLINE_PASSED
    400_INVALID_REQUEST:
      summary: INVALID_REQUEST
      value:
        error: courseId must not be empty
        code: INVALID_REQUEST
    400_LINK_REQUIRED:
      summary: LINK_REQUIRED
      value:
        error: CS-2150-001 must be taken with a LAB section of CS 2150
        code: LINK_REQUIRED
    400_NOTHING_ENROLLED:
      summary: NOTHING_ENROLLED
      value:
        error: Nothing was enrolled; each item says why
        code: NOTHING_ENROLLED
    400_NOT_ENROLLED:
      summary: NOT_ENROLLED
      value:
        error: User is not enrolled in COMPSCI-50
        code: NOT_ENROLLED
    400_NOT_OPEN_YET:
      summary: NOT_OPEN_YET
      value:
        error: Registration opens at 2027-03-15T12:00:00Z
        code: NOT_OPEN_YET
    400_OFFER_EXPIRED:
      summary: OFFER_EXPIRED
      value:
        error: The offer of COMPSCI-50 ran out at 2027-03-16T12:00:00Z
        code: OFFER_EXPIRED
    400_ON_HOLD:
      summary: ON_HOLD
      value:
        error: "Registration is on hold: Unpaid library fine"
        code: ON_HOLD
    400_PREREQUISITE_MISSING:
      summary: PREREQUISITE_MISSING
      value:
        error: Needs CS 1110 or CS 1111 with a C- or better; you have a D in CS 1110
        code: PREREQUISITE_MISSING
    400_REGISTRATION_CLOSED:
      summary: REGISTRATION_CLOSED
      value:
        error: Registration closed at 2027-04-01T04:00:00Z
        code: REGISTRATION_CLOSED
    400_RESTRICTED:
      summary: RESTRICTED
      value:
        error: CS-4998 is only for students tagged CS-MAJOR
        code: RESTRICTED
    400_SAME_COURSE:
      summary: SAME_COURSE
      value:
        error: CS-4102-002 and CS-4102-001 are both sections of CS 4102; take one, or swap
        code: SAME_COURSE
    400_SEATS_RESERVED:
      summary: SEATS_RESERVED
      value:
        error: The seats left in CS-3240 are reserved for CS-MAJOR
        code: SEATS_RESERVED
    400_TERM_ARCHIVED:
      summary: TERM_ARCHIVED
      value:
        error: Term 2026-FALL is archived, and takes no change
        code: TERM_ARCHIVED
    400_TIME_CONFLICT:
      summary: TIME_CONFLICT
      value:
        error: This course meets at the same time as MATH-10 (Introduction to Calculus)
        code: TIME_CONFLICT
    400_WAITLIST_FULL:
      summary: WAITLIST_FULL
      value:
        error: Course is full, and its waitlist has no room
        code: WAITLIST_FULL
    401_UNAUTHENTICATED:
      summary: UNAUTHENTICATED
      value:
        error: Unknown or removed user
        code: UNAUTHENTICATED
    403_FORBIDDEN:
      summary: FORBIDDEN
      value:
        error: Only admins may do this
        code: FORBIDDEN
    404_COURSE_NOT_FOUND:
      summary: COURSE_NOT_FOUND
      value:
        error: Course COMPSCI-50 was not found
        code: COURSE_NOT_FOUND
    404_NOT_FOUND:
      summary: NOT_FOUND
      value:
        error: Term 2027-SPRING was not found
        code: NOT_FOUND
    404_USER_NOT_FOUND:
      summary: USER_NOT_FOUND
      value:
        error: User STU-00001 was not found
        code: USER_NOT_FOUND
    408_INVALID_REQUEST:
      summary: INVALID_REQUEST
      value:
        error: request body read timeout
        code: INVALID_REQUEST
    409_ALREADY_EXISTS:
      summary: ALREADY_EXISTS
      value:
        error: User STU-00501 already exists
        code: ALREADY_EXISTS
    409_CAPACITY_BELOW_ENROLLED:
      summary: CAPACITY_BELOW_ENROLLED
      value:
        error: totalCapacity 10 is below the 25 seats held in COMPSCI-50
        code: CAPACITY_BELOW_ENROLLED
    409_DUPLICATE_REQUEST:
      summary: DUPLICATE_REQUEST
      value:
        error: "Conflict: Request already processed or in progress"
        code: DUPLICATE_REQUEST
        original:
          status: 202
          code: ACCEPTED
    409_KEY_REUSED:
      summary: KEY_REUSED
      value:
        error: This Idempotency-Key was already used for a different request
        code: KEY_REUSED
    409_LAST_ADMIN:
      summary: LAST_ADMIN
      value:
        error: ADMIN-001 is the last admin; add another one first
        code: LAST_ADMIN
    409_STATUS_CHANGED:
      summary: STATUS_CHANGED
      value:
        error: The status in COMPSCI-50 is CONFIRMED, not WAITLISTED, so nothing was dropped
        code: STATUS_CHANGED
    409_TERM_LOCKED:
      summary: TERM_LOCKED
      value:
        error: COMPSCI-50 has had students in 2026-FALL, so it can't move to 2027-SPRING; give the new course an id of its own
        code: TERM_LOCKED
    409_USER_ERASED:
      summary: USER_ERASED
      value:
        error: User STU-00001 was erased; leave them out, or add the person under a new id
        code: USER_ERASED
    410_CURSOR_EXPIRED:
      summary: CURSOR_EXPIRED
      value:
        error: Events after this cursor have been deleted from the audit trail
        code: CURSOR_EXPIRED
    412_EDITED_MEANWHILE:
      summary: EDITED_MEANWHILE
      value:
        error: This was edited after you read it; read it again
        code: EDITED_MEANWHILE
    413_TOO_LARGE:
      summary: TOO_LARGE
      value:
        error: The request body is over the limit of 64 KiB (65536 bytes)
        code: TOO_LARGE
    415_INVALID_REQUEST:
      summary: INVALID_REQUEST
      value:
        error: "Invalid request: body: unknown content type: text/plain"
        code: INVALID_REQUEST
    429_RATE_LIMITED:
      summary: RATE_LIMITED
      value:
        error: Too many requests
        code: RATE_LIMITED
        retryAfter: 1
    500_INTERNAL:
      summary: INTERNAL
      value:
        error: Something went wrong on our side
        code: INTERNAL
    503_UNAVAILABLE:
      summary: UNAVAILABLE
      value:
        error: Seat counts are being rebuilt; try again shortly
        code: UNAVAILABLE
        retryAfter: 1
  schemas:
    Acceptance:
      additionalProperties: false
      properties:
        message:
          examples:
            - Enrollment accepted
          type: string
        moves:
          description: Every course that the request moved, the one that it named first.
          items:
            $ref: "#/components/schemas/Move"
          type: array
        outcome:
          description: What the status will become.
          enum:
            - CONFIRMED
            - WAITLISTED
            - CANCELLED
          type: string
        status:
          enum:
            - PROCESSING
          type: string
      required:
        - message
        - status
        - outcome
      type: object
    Analytics:
      additionalProperties: false
      properties:
        activeCourses:
          format: int64
          type: integer
        departmentBreakdown:
          items:
            $ref: "#/components/schemas/DepartmentFigures"
          type: array
        fullestCourses:
          description: The ten with the greatest share of their seats taken.
          items:
            $ref: "#/components/schemas/CourseFigures"
          type: array
        termId:
          description: The one that was asked for.
          type: string
        topCourses:
          description: The ten with the most students.
          items:
            $ref: "#/components/schemas/CourseFigures"
          type: array
        totalCapacity:
          description: A removed course counts with the seats still held in it, and a pool's seats count once.
          format: int64
          type: integer
        totalCourses:
          format: int64
          type: integer
        totalEnrollments:
          format: int64
          type: integer
        totalWaitlisted:
          format: int64
          type: integer
        utilizationPercent:
          format: double
          type: number
      required:
        - totalCourses
        - activeCourses
        - totalEnrollments
        - totalWaitlisted
        - totalCapacity
        - utilizationPercent
        - topCourses
        - fullestCourses
        - departmentBreakdown
      type: object
    AuditEntry:
      additionalProperties: false
      properties:
        action:
          examples:
            - STAFF_ENROLL
          type: string
        actorId:
          description: Null for the system, as are the actor's role and name.
          type:
            - string
            - "null"
        actorName:
          description: As it was at the time.
          type:
            - string
            - "null"
        actorRole:
          type:
            - string
            - "null"
        afterState: {}
        beforeState:
          description: Null if the entity did not exist.
        entityId:
          examples:
            - COMPSCI-50:STU-00001
          type: string
        entityType:
          examples:
            - Enrollment
          type: string
        eventId:
          type: string
        occurredAt:
          format: date-time
          type: string
        producer:
          examples:
            - registrar
          type: string
        reason:
          type: string
        superseded:
          description: The change was accepted, but a newer one reached Postgres first.
          type: boolean
        termId:
          type: string
      required:
        - eventId
        - action
        - actorId
        - actorRole
        - actorName
        - entityType
        - entityId
        - beforeState
        - afterState
        - occurredAt
      type: object
    CalendarAddress:
      additionalProperties: false
      properties:
        issuedAt:
          format: date-time
          type: string
        url:
          examples:
            - https://enroll.example.edu/api/v1/calendars/TOKEN/classes.ics
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - url
        - issuedAt
      type: object
    CalendarState:
      additionalProperties: false
      properties:
        issuedAt:
          description: When the address was made. Left out if there is none.
          format: date-time
          type: string
        warnings:
          description: The courses that the calendar leaves out for want of dates.
          items:
            type: string
          type: array
      type: object
    CancelRequest:
      additionalProperties: false
      properties:
        moveTo:
          description: A course of the same term, for the students who fit.
          maxLength: 50
          type:
            - string
            - "null"
        reason:
          description: The students see it.
          examples:
            - The instructor is on leave
          maxLength: 500
          minLength: 1
          type: string
      required:
        - reason
      type: object
    Cart:
      additionalProperties: false
      properties:
        enterDraw:
          description: Take part in the term's draws with this cart.
          type: boolean
        items:
          description: The most wanted first. Together they may come to 32 moves.
          items:
            $ref: "#/components/schemas/CartItem"
          maxItems: 15
          type: array
        termId:
          type: string
        updatedAt:
          format: date-time
          type: string
        userId:
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - userId
        - termId
        - items
      type: object
    CartChoice:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          maxLength: 50
          minLength: 1
          type: string
        credits:
          format: double
          maximum: 1000
          minimum: 0
          type: number
        with:
          description: Courses to take along with it, such as its lab.
          items:
            type: string
          maxItems: 7
          type: array
      required:
        - courseId
      type: object
    CartContents:
      additionalProperties: false
      properties:
        enterDraw:
          description: Take part in the term's draws with this cart.
          type: boolean
        items:
          description: The most wanted first. Together they may come to 32 moves.
          items:
            $ref: "#/components/schemas/CartItem"
          maxItems: 15
          type: array
      required:
        - items
      type: object
    CartItem:
      additionalProperties: false
      properties:
        alternates:
          description: Tried in order, if the first choice can't be had.
          items:
            $ref: "#/components/schemas/CartChoice"
          maxItems: 3
          type: array
        courseId:
          examples:
            - COMPSCI-50
          maxLength: 50
          minLength: 1
          type: string
        credits:
          format: double
          maximum: 1000
          minimum: 0
          type: number
        replaces:
          description: A course to give up for whichever choice is had.
          maxLength: 50
          type: string
        waitlist:
          description: Join the first choice's waitlist if it is full, and no alternate can be had.
          type: boolean
        with:
          description: Courses to take along with it, such as its lab.
          items:
            type: string
          maxItems: 7
          type: array
      required:
        - courseId
      type: object
    CheckedCart:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/CheckedItem"
          type: array
      required:
        - items
      type: object
    CheckedChoice:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          type: string
        refusals:
          description: Every reason, given the items before it that can be had.
          items:
            $ref: "#/components/schemas/Reason"
          type: array
      required:
        - courseId
        - refusals
      type: object
    CheckedItem:
      additionalProperties: false
      properties:
        alternates:
          items:
            $ref: "#/components/schemas/CheckedChoice"
          type: array
        choice:
          description: The course that it would give.
          type: string
        courseId:
          examples:
            - COMPSCI-50
          type: string
        opensAt:
          description: Set until the student's registration opens.
          format: date-time
          type: string
        outcome:
          description: What a checkout would give, if no seat goes meanwhile.
          enum:
            - CONFIRMED
            - WAITLISTED
            - REFUSED
          type: string
        refusals:
          description: Every reason, given the items before it that can be had.
          items:
            $ref: "#/components/schemas/Reason"
          type: array
      required:
        - outcome
        - courseId
        - refusals
      type: object
    CheckedOut:
      additionalProperties: false
      properties:
        items:
          description: In the order of the request.
          items:
            $ref: "#/components/schemas/ItemOutcome"
          type: array
        message:
          examples:
            - Checkout accepted
          type: string
        moves:
          description: Every course that it moved, labs and replaced ones too.
          items:
            $ref: "#/components/schemas/Move"
          type: array
        status:
          enum:
            - PROCESSING
          type: string
      required:
        - message
        - status
        - items
        - moves
      type: object
    CheckoutRequest:
      additionalProperties: false
      properties:
        allOrNothing:
          description: Change nothing unless every item gets a seat, or joins the waitlist that it asks for. A check ignores it.
          type: boolean
        items:
          description: Together they may come to 32 moves.
          items:
            $ref: "#/components/schemas/CartItem"
          maxItems: 15
          minItems: 1
          type: array
        termId:
          description: A course of another term is refused. By default, the term that most first choices are in.
          maxLength: 50
          type: string
      required:
        - items
      type: object
    Clash:
      additionalProperties: false
      properties:
        courses:
          description: The one that courseId names comes first.
          items:
            $ref: "#/components/schemas/ClashingCourse"
          maxItems: 2
          minItems: 2
          type: array
        email:
          type: string
        termId:
          type: string
        userId:
          examples:
            - STU-00001
          type: string
        username:
          type: string
      required:
        - userId
        - username
        - email
        - termId
        - courses
      type: object
    ClashingCourse:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          type: string
        courseName:
          type: string
        meetings:
          items:
            $ref: "#/components/schemas/Meeting"
          type: array
      required:
        - courseId
        - courseName
        - meetings
      type: object
    Completion:
      additionalProperties: false
      properties:
        code:
          examples:
            - CS 1110
          type: string
        grade:
          description: IP while it is in progress.
          examples:
            - B+
          type: string
        inProgress:
          type: boolean
        termId:
          type: string
      required:
        - code
        - grade
        - inProgress
      type: object
    Course:
      additionalProperties: false
      properties:
        archived:
          description: Its term is archived.
          type: boolean
        availableSeats:
          description: "The lesser of what the course and its pool have left, as Postgres has it: up to a second behind a rush."
          examples:
            - 342
          format: int64
          type: integer
        code:
          examples:
            - CS 2150
          type: string
        component:
          examples:
            - LEC
          type: string
        consent:
          description: A student needs a permit that waives CONSENT.
          type: boolean
        courseId:
          examples:
            - COMPSCI-50
          type: string
        courseName:
          examples:
            - Introduction to Computer Science
          type: string
        createdAt:
          format: date-time
          type: string
        credits:
          format: double
          type: number
        creditsMax:
          description: If set, students pick their credits, from credits up to this.
          format: double
          type: number
        department:
          examples:
            - Computer Science
          type: string
        description:
          type: string
        enrollmentCount:
          description: The seats taken, with those on offer.
          examples:
            - 258
          format: int64
          type: integer
        group:
          type: string
        instructors:
          items:
            $ref: "#/components/schemas/Instructor"
          type: array
        isActive:
          type: boolean
        meetings:
          items:
            $ref: "#/components/schemas/Meeting"
          type: array
        needs:
          description: The components of its offering that must be taken with it.
          items:
            type: string
          type: array
        number:
          description: The class number.
          examples:
            - "15463"
          type: string
        offerHours:
          description: How long a freed seat is held for a waiting student. Absent if the term decides; 0 if it is simply given.
          format: double
          type: number
        offeredCount:
          description: Those of the seats taken that are on offer.
          format: int64
          type: integer
        overCapacityCount:
          description: Those of enrollmentCount whom someone allowed beyond the capacity.
          format: int64
          type: integer
        poolId:
          type: string
        prerequisites:
          $ref: "#/components/schemas/Prerequisite"
        prerequisitesText:
          description: The same, for people to read.
          examples:
            - CS 1110 or CS 1111 with a C- or better
          type: string
        repeatable:
          type: boolean
        reservedSeats:
          description: Those of availableSeats that the reserves keep.
          format: int64
          type: integer
        reserves:
          items:
            $ref: "#/components/schemas/Reserve"
          type: array
        restrictedTo:
          description: Tags, of which a student needs one.
          items:
            type: string
          type: array
        section:
          examples:
            - "001"
          type: string
        termId:
          type: string
        topic:
          type: string
        totalCapacity:
          examples:
            - 600
          format: int64
          type: integer
        updatedAt:
          format: date-time
          type: string
        waitlistCapacity:
          description: Absent for no limit; 0 for no waitlist.
          format: int64
          type: integer
        waitlistCount:
          format: int64
          type: integer
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - courseId
        - courseName
        - department
        - description
        - totalCapacity
        - availableSeats
        - enrollmentCount
        - waitlistCount
        - isActive
        - credits
        - meetings
        - createdAt
        - updatedAt
      type: object
    CourseAnalytics:
      additionalProperties: false
      properties:
        capacity:
          description: Its students and its available seats, which a pool may make fewer than its own.
          format: int64
          type: integer
        courseId:
          type: string
        courseName:
          type: string
        enrollments:
          format: int64
          type: integer
        termId:
          type: string
        timeSeries:
          $ref: "#/components/schemas/TimeSeries"
        utilizationPercent:
          format: double
          type: number
        waitlisted:
          format: int64
          type: integer
      required:
        - timeSeries
        - courseId
        - courseName
        - enrollments
        - capacity
        - waitlisted
        - utilizationPercent
      type: object
    CourseFigures:
      additionalProperties: false
      properties:
        capacity:
          description: Its students and its available seats, which a pool may make fewer than its own.
          format: int64
          type: integer
        courseId:
          type: string
        courseName:
          type: string
        enrollments:
          format: int64
          type: integer
        termId:
          type: string
        utilizationPercent:
          format: double
          type: number
        waitlisted:
          format: int64
          type: integer
      required:
        - courseId
        - courseName
        - enrollments
        - capacity
        - waitlisted
        - utilizationPercent
      type: object
    CoursePatch:
      additionalProperties: false
      properties:
        code:
          description: The courses of one code in one term are an offering. Case, spaces and hyphens are ignored.
          maxLength: 50
          type:
            - string
            - "null"
        component:
          description: Such as LEC or LAB. A student holds one course of each component in an offering.
          maxLength: 20
          type:
            - string
            - "null"
        consent:
          description: A student needs a permit that waives CONSENT.
          type: boolean
        courseName:
          maxLength: 255
          minLength: 1
          type: string
        credits:
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        creditsMax:
          description: Lets students pick their credits, from credits up to this.
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        department:
          examples:
            - Computer Science
          maxLength: 100
          type:
            - string
            - "null"
        description:
          maxLength: 10000
          type:
            - string
            - "null"
        group:
          description: Linked courses that both have a group must have the same.
          maxLength: 50
          type:
            - string
            - "null"
        instructors:
          items:
            $ref: "#/components/schemas/Instructor"
          maxItems: 20
          type: array
        isActive:
          type: boolean
        meetings:
          items:
            $ref: "#/components/schemas/Meeting"
          maxItems: 50
          type: array
        needs:
          description: The components that must be taken with it. The offering must have them.
          items:
            type: string
          maxItems: 7
          type: array
        number:
          description: The class number.
          maxLength: 50
          type:
            - string
            - "null"
        offerHours:
          description: Hold a freed seat this long for a waiting student. 0 simply gives it; null leaves it to the term.
          format: double
          maximum: 720
          minimum: 0
          type:
            - number
            - "null"
        poolId:
          description: The courses of a pool share its capacity, and must be in one term.
          maxLength: 50
          type:
            - string
            - "null"
        prerequisites:
          $ref: "#/components/schemas/Prerequisite"
          description: A tree of at most 6 levels and 50 codes. {} clears it.
        repeatable:
          description: A student may hold several such courses of one component.
          type: boolean
        reserves:
          description: Seats that are kept for students with a tag. Together they must fit the capacity.
          items:
            $ref: "#/components/schemas/Reserve"
          maxItems: 10
          type: array
        restrictedTo:
          description: Tags, of which a student needs one.
          items:
            type: string
          maxItems: 50
          type: array
        section:
          maxLength: 50
          type:
            - string
            - "null"
        termId:
          description: Windows, credit limits, holds and clashes apply within a term.
          maxLength: 50
          type:
            - string
            - "null"
        topic:
          maxLength: 255
          type:
            - string
            - "null"
        totalCapacity:
          examples:
            - 200
          format: int64
          maximum: 1000000
          minimum: 0
          type: integer
        waitlistCapacity:
          description: null for no limit; 0 for no waitlist.
          format: int64
          maximum: 1000000
          minimum: 0
          type:
            - integer
            - "null"
      type: object
    CreditsChange:
      additionalProperties: false
      properties:
        credits:
          examples:
            - 3
          format: double
          maximum: 1000
          minimum: 0
          type: number
      required:
        - credits
      type: object
    CrossListing:
      additionalProperties: false
      properties:
        code:
          type: string
        component:
          type: string
        courseId:
          type: string
        poolId:
          type: string
        section:
          type: string
      required:
        - courseId
        - poolId
      type: object
    DeadLetter:
      additionalProperties: false
      properties:
        error:
          $ref: "#/components/schemas/Failure"
        id:
          format: int64
          type: integer
        metadata:
          $ref: "#/components/schemas/Origin"
        originalBytes:
          contentEncoding: base64
          type: string
        originalPayload: {}
        termId:
          type: string
      required:
        - id
        - originalPayload
        - error
        - metadata
      type: object
    DeadLetterChoice:
      additionalProperties: false
      properties:
        all:
          type: boolean
        ids:
          items:
            format: int64
            type: integer
          maxItems: 1000
          type: array
      type: object
    DeadLetterPage:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/DeadLetter"
          type: array
        countsByError:
          additionalProperties:
            format: int64
            type: integer
          description: All open entries, or all of the term, by their error's code.
          type: object
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - countsByError
        - content
        - totalElements
        - page
        - size
      type: object
    Demand:
      additionalProperties: false
      properties:
        capacity:
          format: int64
          type: integer
        code:
          type: string
        courseId:
          examples:
            - COMPSCI-50
          type: string
        courseName:
          type: string
        enrolled:
          format: int64
          type: integer
        inCarts:
          description: Students whose saved cart names it, even as an alternate.
          format: int64
          type: integer
        turnedAway:
          description: Students who were refused it for want of a seat, and still have none in it.
          format: int64
          type: integer
        waiting:
          format: int64
          type: integer
      required:
        - courseId
        - courseName
        - capacity
        - enrolled
        - waiting
        - inCarts
        - turnedAway
      type: object
    DepartmentFigures:
      additionalProperties: false
      properties:
        capacity:
          format: int64
          type: integer
        courseCount:
          description: Active courses.
          format: int64
          type: integer
        department:
          description: Empty for the courses that have none.
          type: string
        enrollments:
          format: int64
          type: integer
        utilizationPercent:
          format: double
          type: number
        waitlisted:
          format: int64
          type: integer
      required:
        - department
        - enrollments
        - courseCount
        - capacity
        - waitlisted
        - utilizationPercent
      type: object
    DomainEvent:
      additionalProperties: false
      properties:
        eventId:
          type: string
        eventType:
          examples:
            - enrollment.confirmed
          type: string
        occurredAt:
          format: date-time
          type: string
        payload:
          $ref: "#/components/schemas/EventPayload"
        producer:
          examples:
            - registrar
          type: string
      required:
        - eventId
        - eventType
        - occurredAt
        - producer
        - payload
      type: object
    Draw:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        capacities:
          additionalProperties:
            format: int64
            type: integer
          type: object
        courses:
          description: "From getDraw: those that anyone wanted, the shortest of seats first."
          items:
            $ref: "#/components/schemas/DrawnCourse"
          type: array
        drawId:
          type: string
        rehearse:
          type: boolean
        seed:
          description: A whole number or a text, from which the order follows. A random number if a request leaves it out.
          oneOf:
            - format: int64
              type: integer
            - maxLength: 100
              minLength: 1
              type: string
        startedBy:
          type: string
        state:
          enum:
            - SCHEDULED
            - RUNNING
            - DONE
            - CANCELLED
          type: string
        termId:
          type: string
        tiers:
          items:
            type: string
          type: array
        totals:
          $ref: "#/components/schemas/DrawTotals"
          description: Once the result is stored.
      required:
        - rehearse
        - startedBy
        - drawId
        - termId
        - state
        - seed
        - at
      type: object
    DrawEntry:
      additionalProperties: false
      properties:
        items:
          description: In the order of the cart as it was drawn.
          items:
            $ref: "#/components/schemas/ItemOutcome"
          type: array
        misfit:
          description: Something that was drawn no longer fitted.
          type: boolean
        place:
          description: From 1, through all the tiers.
          format: int64
          type: integer
        tier:
          type: string
        userId:
          type: string
      required:
        - userId
        - place
        - items
      type: object
    DrawRequest:
      additionalProperties: false
      properties:
        at:
          description: Now if left out. A rehearsal runs at once, as if it were then.
          format: date-time
          type: string
        capacities:
          additionalProperties:
            format: int64
            type: integer
          description: "For a rehearsal: capacities to try, by course."
          type: object
        rehearse:
          description: Compute the result, and change nothing.
          type: boolean
        seed:
          description: A whole number or a text, from which the order follows. A random number if a request leaves it out.
          oneOf:
            - format: int64
              type: integer
            - maxLength: 100
              minLength: 1
              type: string
        tiers:
          description: Tags, whose students go one tier after another. Everyone else goes last.
          items:
            type: string
          maxItems: 20
          type: array
      type: object
    DrawTotals:
      additionalProperties: false
      properties:
        allFirstChoices:
          description: Students who got the first choice of every item.
          format: int64
          type: integer
        misfits:
          description: Students for whom something that was drawn no longer fitted.
          format: int64
          type: integer
        noSeat:
          description: Students who got no seat.
          format: int64
          type: integer
        seated:
          description: Seats given. A lecture with its lab is two.
          format: int64
          type: integer
        students:
          description: Those who entered a cart with items.
          format: int64
          type: integer
        topChoice:
          description: Students who got the first choice of their first item.
          format: int64
          type: integer
        waitlisted:
          format: int64
          type: integer
      required:
        - students
        - seated
        - waitlisted
        - topChoice
        - allFirstChoices
        - noSeat
        - misfits
      type: object
    DrawnCourse:
      additionalProperties: false
      properties:
        courseId:
          type: string
        free:
          description: The seats that it and its pool had before the draw.
          format: int64
          type: integer
        seated:
          format: int64
          type: integer
        short:
          description: Students who were refused it for want of a seat.
          format: int64
          type: integer
        waitlisted:
          format: int64
          type: integer
        wanted:
          description: Students who had it as a first choice, or as an alternate that the draw came to.
          format: int64
          type: integer
      required:
        - courseId
        - free
        - wanted
        - seated
        - waitlisted
        - short
      type: object
    EmailKinds:
      additionalProperties: false
      properties:
        checkouts:
          description: What a checkout gave.
          type: boolean
        courses:
          description: A course changes its time or room, or is removed or restored.
          type: boolean
        deadLetters:
          description: There are new dead letters. Only admins get it.
          type: boolean
        draws:
          description: What a draw gave.
          type: boolean
        holds:
          description: A hold is placed or lifted.
          type: boolean
        permits:
          description: A permit is granted.
          type: boolean
        staff:
          description: Staff add or drop a course, or withdraw a request.
          type: boolean
        waitlists:
          description: A seat is given or offered, an offer is ending or has ended, or a seat went past.
          type: boolean
      type: object
    EnrollmentRequest:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          maxLength: 50
          minLength: 1
          type: string
        credits:
          description: For a course with creditsMax. Its credits if left out.
          format: double
          maximum: 1000
          minimum: 0
          type: number
        replaces:
          description: A course to give up for this one, in the same step or not at all.
          maxLength: 50
          type: string
        waitlist:
          description: Join the waitlist if the course is full.
          type: boolean
        with:
          description: "Courses to take along with it, such as its lab: all of them, or none."
          items:
            type: string
          maxItems: 7
          type: array
      required:
        - courseId
      type: object
    ErasureRequest:
      additionalProperties: false
      properties:
        releaseSeats:
          description: Also drop their courses in the terms that are not over.
          type: boolean
      type: object
    EventLag:
      additionalProperties: false
      properties:
        audit:
          description: Records on its topics that the audit trail has not reached.
          format: int64
          type: integer
        journal:
          description: Rows of the journal that are not yet relayed. A row holds a batch of events.
          format: int64
          type: integer
        notifications:
          description: The same for notifications.
          format: int64
          type: integer
      required:
        - journal
        - audit
        - notifications
      type: object
    EventPage:
      additionalProperties: false
      properties:
        events:
          items:
            $ref: "#/components/schemas/DomainEvent"
          type: array
        next:
          description: The cursor to go on from. An empty page has one too.
          examples:
            - 1042-9f3a61c0
          type: string
      required:
        - events
        - next
      type: object
    EventPayload:
      additionalProperties: false
      properties:
        action:
          examples:
            - ENROLL
          type: string
        actorId:
          description: Null for the system, as are the actor's role and name.
          type:
            - string
            - "null"
        actorName:
          type:
            - string
            - "null"
        actorRole:
          type:
            - string
            - "null"
        afterState: {}
        beforeState:
          description: Null if the entity did not exist.
        entityId:
          examples:
            - COMPSCI-50:STU-00001
          type: string
        entityType:
          examples:
            - Enrollment
          type: string
        reason:
          type: string
        superseded:
          description: A newer change reached Postgres first, so afterState never held.
          type: boolean
        termId:
          type: string
      required:
        - actorId
        - actorRole
        - actorName
        - action
        - entityType
        - entityId
        - beforeState
        - afterState
      type: object
    Facets:
      additionalProperties: false
      properties:
        archivedTerms:
          items:
            type: string
          type: array
        departments:
          items:
            type: string
          type: array
        termDetails:
          description: The terms that are set up and not archived.
          items:
            $ref: "#/components/schemas/PublicTerm"
          type: array
        terms:
          description: Those that are not archived, whatever termId is.
          items:
            type: string
          type: array
      required:
        - departments
        - terms
      type: object
    Failure:
      additionalProperties: false
      properties:
        code:
          type: string
        message:
          type: string
        type:
          type: string
      required:
        - message
        - code
        - type
      type: object
    FieldChange:
      additionalProperties: false
      properties:
        field:
          type: string
        new:
          type: string
        old:
          type: string
      required:
        - field
        - old
        - new
      type: object
    FieldProblem:
      additionalProperties: false
      properties:
        field:
          description: A parameter, or a path in the body. A list's index may be left out.
          examples:
            - meetings[0].days
          type: string
        problem:
          description: It reads on from the field's name.
          examples:
            - needs at least 1
          type: string
      required:
        - field
        - problem
      type: object
    Finding:
      additionalProperties: false
      properties:
        count:
          format: int64
          type: integer
        examples:
          items:
            type: string
          type: array
      required:
        - count
      type: object
    Hold:
      additionalProperties: false
      properties:
        blocksDrops:
          type: boolean
        id:
          type: string
        placedAt:
          format: date-time
          type: string
        placedBy:
          type: string
        reason:
          examples:
            - Unpaid tuition
          type: string
        source:
          examples:
            - bursar
          type: string
        termId:
          description: Left out for every term.
          type: string
        userId:
          type: string
      required:
        - id
        - userId
        - source
        - reason
        - blocksDrops
      type: object
    ImportResult:
      additionalProperties: false
      properties:
        cleared:
          description: "In a dry run: those of the updated that lose a value, such as a hold."
          format: int64
          type: integer
        columns:
          additionalProperties:
            type: string
          description: The column that fed each field.
          type: object
        created:
          format: int64
          type: integer
        dryRun:
          type: boolean
        header:
          description: Every column that was found.
          items:
            type: string
          type: array
        inferred:
          $ref: "#/components/schemas/Inferred"
          description: For a section file.
        removed:
          description: Those of the updated that are removed.
          format: int64
          type: integer
        samples:
          description: "In a dry run: some rows that would change, first those that remove or clear something."
          items:
            $ref: "#/components/schemas/Sample"
          type: array
        skipped:
          description: The first 1,000.
          items:
            $ref: "#/components/schemas/RowNote"
          type: array
        skippedCount:
          description: Every row that was skipped, listed or not.
          format: int64
          type: integer
        unchanged:
          format: int64
          type: integer
        unusedColumns:
          description: The columns that fed no field.
          items:
            type: string
          type: array
        updated:
          format: int64
          type: integer
        warnings:
          description: What was dropped, merged or guessed, and what looks like a mistake.
          items:
            type: string
          type: array
      required:
        - created
        - updated
        - unchanged
        - removed
        - skipped
        - skippedCount
        - columns
        - header
        - unusedColumns
        - dryRun
      type: object
    Inferred:
      additionalProperties: false
      properties:
        groups:
          $ref: "#/components/schemas/Finding"
          description: Those of them in which a section goes only with some of the others.
        kept:
          $ref: "#/components/schemas/Finding"
          description: Stored values that differ from what the file suggests, and stay.
        links:
          $ref: "#/components/schemas/Finding"
          description: Offerings whose components are taken together.
        missing:
          $ref: "#/components/schemas/Finding"
          description: Sections of an earlier import that the file lacks. They stay.
        offerings:
          description: The file's codes.
          format: int64
          type: integer
        pools:
          $ref: "#/components/schemas/Finding"
          description: Cross-listings.
        repeatable:
          $ref: "#/components/schemas/Finding"
          description: Offerings of which a student may take several sections.
      required:
        - offerings
        - links
        - groups
        - pools
        - repeatable
        - kept
        - missing
      type: object
    Instructor:
      additionalProperties: false
      properties:
        name:
          maxLength: 100
          minLength: 1
          type: string
        userId:
          description: That user may read the roster, and grant permits for the course.
          maxLength: 255
          type: string
      required:
        - name
      type: object
    ItemOutcome:
      additionalProperties: false
      properties:
        code:
          description: Why the first choice was refused, if the item was.
          type: string
        courseId:
          description: The choice that was given, or else the first.
          examples:
            - COMPSCI-50
          type: string
        error:
          type: string
        outcome:
          enum:
            - CONFIRMED
            - WAITLISTED
            - REFUSED
          type: string
      required:
        - courseId
        - outcome
      type: object
    LedgerState:
      additionalProperties: false
      properties:
        epoch:
          format: int64
          type: integer
        open:
          type: boolean
        pending:
          description: Changes that are not yet settled.
          format: int64
          type: integer
      required:
        - open
        - epoch
        - pending
      type: object
    LogLag:
      additionalProperties: false
      properties:
        byPartition:
          items:
            format: int64
            type: integer
          type: array
        total:
          format: int64
          type: integer
      required:
        - total
        - byPartition
      type: object
    MailBacklog:
      additionalProperties: false
      properties:
        deferred:
          description: Those of them that the server has put off.
          format: int64
          type: integer
        failed:
          description: In the last day.
          format: int64
          type: integer
        failingSince:
          format: date-time
          type: string
        mode:
          description: CATCH keeps messages in the outbox for an admin to read.
          enum:
            - "OFF"
            - SMTP
            - CATCH
          type: string
        problem:
          description: Why the server takes no message.
          type: string
        queued:
          description: Messages that are yet to be sent.
          format: int64
          type: integer
        sent:
          description: In the last day.
          format: int64
          type: integer
        waitSeconds:
          description: The longest that one has been due.
          format: int64
          type: integer
      required:
        - mode
        - queued
        - deferred
        - waitSeconds
        - sent
        - failed
      type: object
    MailChoice:
      additionalProperties: false
      properties:
        all:
          type: boolean
        ids:
          items:
            format: int64
            type: integer
          maxItems: 1000
          type: array
      type: object
    MailMessage:
      additionalProperties: false
      properties:
        detail:
          description: Why it was put off, skipped or given up.
          type: string
        dueAt:
          description: The next try of a message that was put off.
          format: date-time
          type: string
        email:
          description: As it is now.
          type: string
        id:
          format: int64
          type: integer
        kind:
          description: Its name in the user's preferences.
          examples:
            - waitlists
          type: string
        occurredAt:
          format: date-time
          type: string
        state:
          enum:
            - QUEUED
            - SENDING
            - SENT
            - CAUGHT
            - SKIPPED
            - FAILED
          type: string
        subject:
          type: string
        text:
          description: Its plain part.
          type: string
        updatedAt:
          format: date-time
          type: string
        userId:
          type: string
        username:
          description: As it is now.
          type: string
      required:
        - id
        - userId
        - username
        - email
        - kind
        - subject
        - text
        - state
        - occurredAt
        - updatedAt
      type: object
    Meeting:
      additionalProperties: false
      properties:
        days:
          items:
            enum:
              - MON
              - TUE
              - WED
              - THU
              - FRI
              - SAT
              - SUN
            type: string
          maxItems: 7
          minItems: 1
          type: array
        end:
          description: Before the start, for a meeting of up to 12 hours that runs past midnight.
          examples:
            - "10:15"
          pattern: ^[0-9]{2}:[0-9]{2}$
          type: string
        from:
          description: The first day, as YYYY-MM-DD.
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        room:
          examples:
            - Wilson Hall 301
          maxLength: 100
          type: string
        start:
          examples:
            - "09:00"
          pattern: ^[0-9]{2}:[0-9]{2}$
          type: string
        until:
          description: The last day, as YYYY-MM-DD.
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
      required:
        - days
        - start
        - end
      type: object
    Move:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          type: string
        outcome:
          enum:
            - CONFIRMED
            - WAITLISTED
            - CANCELLED
          type: string
      required:
        - courseId
        - outcome
      type: object
    MoveInCheck:
      additionalProperties: false
      properties:
        columns:
          additionalProperties:
            type: string
          description: The column that fed each field.
          type: object
        counts:
          $ref: "#/components/schemas/MoveInCounts"
        countsByCode:
          additionalProperties:
            format: int64
            type: integer
          description: The refused rows, by code.
          type: object
        dryRun:
          type: boolean
        entries:
          description: "Refused rows, in the file's order: the first 1,000 in a check, and a page in a workflow's result."
          items:
            $ref: "#/components/schemas/RefusedRow"
          type: array
        header:
          description: Every column that was found.
          items:
            type: string
          type: array
        overflows:
          description: "The courses with too few seats for the file: the worst 1,000."
          items:
            $ref: "#/components/schemas/Overflow"
          type: array
        skipped:
          description: The first 1,000 rows that are no data, or repeat another.
          items:
            $ref: "#/components/schemas/RowNote"
          type: array
        skippedCount:
          format: int64
          type: integer
        total:
          description: The rows of data.
          format: int64
          type: integer
        uiUrl:
          type: string
        unknownCourses:
          description: The first 1,000.
          items:
            type: string
          type: array
        unknownStudents:
          description: The first 1,000.
          items:
            type: string
          type: array
        unusedColumns:
          description: The columns that fed no field.
          items:
            type: string
          type: array
        warnings:
          description: What was guessed, and what looks like a mistake.
          items:
            type: string
          type: array
        workflowId:
          description: Left out in a dry run. The workflow's result has total, counts, countsByCode and entries as they turn out.
          type: string
      required:
        - unknownStudents
        - unknownCourses
        - overflows
        - skipped
        - skippedCount
        - columns
        - header
        - unusedColumns
        - dryRun
        - total
        - counts
        - countsByCode
        - entries
      type: object
    MoveInCounts:
      additionalProperties: false
      properties:
        CREDITS_CHANGED:
          description: The student had the seat, for other credits.
          format: int64
          type: integer
        ENROLLED:
          description: Given a seat.
          format: int64
          type: integer
        PENDING:
          description: Not reached yet, or never, if the workflow was stopped.
          format: int64
          type: integer
        REFUSED:
          format: int64
          type: integer
        SKIPPED:
          description: Dropped or cancelled, according to the file.
          format: int64
          type: integer
        UNCHANGED:
          description: Already there.
          format: int64
          type: integer
        WAITLISTED:
          description: Put on a waitlist.
          format: int64
          type: integer
      required:
        - ENROLLED
        - WAITLISTED
        - CREDITS_CHANGED
        - UNCHANGED
        - SKIPPED
        - REFUSED
        - PENDING
      type: object
    NewCourse:
      additionalProperties: false
      properties:
        code:
          description: The courses of one code in one term are an offering. Case, spaces and hyphens are ignored.
          maxLength: 50
          type:
            - string
            - "null"
        component:
          description: Such as LEC or LAB. A student holds one course of each component in an offering.
          maxLength: 20
          type:
            - string
            - "null"
        consent:
          description: A student needs a permit that waives CONSENT.
          type: boolean
        courseId:
          examples:
            - CS-NEW-101
          maxLength: 50
          minLength: 1
          type: string
        courseName:
          examples:
            - Introduction to Machine Learning
          maxLength: 255
          minLength: 1
          type: string
        credits:
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        creditsMax:
          description: Lets students pick their credits, from credits up to this.
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        department:
          examples:
            - Computer Science
          maxLength: 100
          type:
            - string
            - "null"
        description:
          maxLength: 10000
          type:
            - string
            - "null"
        group:
          description: Linked courses that both have a group must have the same.
          maxLength: 50
          type:
            - string
            - "null"
        instructors:
          items:
            $ref: "#/components/schemas/Instructor"
          maxItems: 20
          type: array
        isActive:
          type: boolean
        meetings:
          items:
            $ref: "#/components/schemas/Meeting"
          maxItems: 50
          type: array
        needs:
          description: The components that must be taken with it. The offering must have them.
          items:
            type: string
          maxItems: 7
          type: array
        number:
          description: The class number.
          maxLength: 50
          type:
            - string
            - "null"
        offerHours:
          description: Hold a freed seat this long for a waiting student. 0 simply gives it; null leaves it to the term.
          format: double
          maximum: 720
          minimum: 0
          type:
            - number
            - "null"
        poolId:
          description: The courses of a pool share its capacity, and must be in one term.
          maxLength: 50
          type:
            - string
            - "null"
        prerequisites:
          $ref: "#/components/schemas/Prerequisite"
          description: A tree of at most 6 levels and 50 codes. {} clears it.
        repeatable:
          description: A student may hold several such courses of one component.
          type: boolean
        reserves:
          description: Seats that are kept for students with a tag. Together they must fit the capacity.
          items:
            $ref: "#/components/schemas/Reserve"
          maxItems: 10
          type: array
        restrictedTo:
          description: Tags, of which a student needs one.
          items:
            type: string
          maxItems: 50
          type: array
        section:
          maxLength: 50
          type:
            - string
            - "null"
        termId:
          description: Windows, credit limits, holds and clashes apply within a term.
          maxLength: 50
          type:
            - string
            - "null"
        topic:
          maxLength: 255
          type:
            - string
            - "null"
        totalCapacity:
          examples:
            - 150
          format: int64
          maximum: 1000000
          minimum: 0
          type: integer
        waitlistCapacity:
          description: null for no limit; 0 for no waitlist.
          format: int64
          maximum: 1000000
          minimum: 0
          type:
            - integer
            - "null"
      required:
        - courseId
        - courseName
        - totalCapacity
      type: object
    NewHold:
      additionalProperties: false
      properties:
        blocksDrops:
          description: The student can't give up a seat either.
          type: boolean
        reason:
          description: The student sees it.
          examples:
            - Unpaid tuition
          maxLength: 500
          minLength: 1
          type: string
        source:
          description: The office that it comes from. It is kept in lower case.
          examples:
            - bursar
          maxLength: 50
          minLength: 1
          type: string
        termId:
          description: Every term if left out.
          maxLength: 50
          type: string
      required:
        - source
        - reason
      type: object
    NewPermit:
      additionalProperties: false
      properties:
        code:
          description: For every course of this code, in any term.
          maxLength: 50
          type: string
        courseId:
          description: Either this or code.
          examples:
            - COMPSCI-50
          maxLength: 50
          type: string
        expiresAt:
          format: date-time
          type: string
        reason:
          description: The student sees it.
          examples:
            - Took the same course elsewhere
          maxLength: 500
          minLength: 1
          type: string
        userId:
          examples:
            - STU-00001
          maxLength: 255
          minLength: 1
          type: string
        waives:
          items:
            enum:
              - PREREQUISITE
              - RESTRICTION
              - CONSENT
              - RESERVE
              - TIME_CONFLICT
              - CREDIT_LIMIT
              - CAPACITY
            type: string
          maxItems: 7
          minItems: 1
          type: array
      required:
        - userId
        - waives
        - reason
      type: object
    NewUser:
      additionalProperties: false
      properties:
        email:
          examples:
            - stu-00501@example.edu
          maxLength: 150
          minLength: 3
          type: string
        grants:
          description: Rights beside the role.
          items:
            enum:
              - ADVISER
              - VIEWER
              - OPERATOR
            type: string
          maxItems: 3
          type: array
        role:
          description: STUDENT if left out. STAFF can't enroll.
          enum:
            - STUDENT
            - ADMIN
            - STAFF
          type: string
        tags:
          description: Such as a major or a class year, for restrictions and reserves. Letter case is ignored.
          items:
            type: string
          maxItems: 50
          type: array
        userId:
          examples:
            - STU-00501
          maxLength: 255
          minLength: 1
          type: string
        username:
          examples:
            - Demo Student 00501
          maxLength: 100
          minLength: 1
          type: string
      required:
        - userId
        - username
        - email
      type: object
    Notification:
      additionalProperties: false
      properties:
        createdAt:
          description: When its event occurred.
          format: date-time
          type: string
        id:
          format: int64
          type: integer
        message:
          type: string
        payload:
          $ref: "#/components/schemas/NotificationPayload"
        read:
          type: boolean
        type:
          enum:
            - COURSE_REMOVED
            - COURSE_RESTORED
            - ENROLLED_BY_STAFF
            - DROPPED_BY_STAFF
            - WAITLIST_PROMOTED
            - WAITLIST_PASSED_OVER
            - REQUEST_PURGED
            - DEAD_LETTERS
            - TIME_CHANGED
            - ROOM_CHANGED
            - HOLD_PLACED
            - HOLD_LIFTED
            - PERMIT_GRANTED
            - DRAW_RESULT
            - SEAT_OFFERED
            - OFFER_ENDING
            - OFFER_EXPIRED
          type: string
      required:
        - id
        - type
        - message
        - payload
        - read
        - createdAt
      type: object
    NotificationChoice:
      additionalProperties: false
      properties:
        all:
          type: boolean
        ids:
          items:
            format: int64
            type: integer
          maxItems: 1000
          type: array
      type: object
    NotificationPage:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Notification"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
        unreadCount:
          description: In every term.
          format: int64
          type: integer
      required:
        - unreadCount
        - content
        - totalElements
        - page
        - size
      type: object
    NotificationPayload:
      additionalProperties: false
      properties:
        clashesWith:
          description: The student's seats that meet at the same time as the course.
          items:
            type: string
          type: array
        courseId:
          examples:
            - COMPSCI-50
          type: string
        courseName:
          type: string
        link:
          description: The page of the web app that it is about.
          examples:
            - /my-courses
          type: string
        reason:
          type: string
        termId:
          type: string
      required:
        - link
      type: object
    Offering:
      additionalProperties: false
      properties:
        code:
          description: Empty for a course with no code, which is an offering of its own.
          examples:
            - CS 2150
          type: string
        courses:
          description: In the order of their sections, but those that the words match come first.
          items:
            $ref: "#/components/schemas/Course"
          type: array
        crossListed:
          description: The courses of other offerings that share a pool with one of these. A search leaves it out.
          items:
            $ref: "#/components/schemas/CrossListing"
          type: array
        name:
          description: That of its first section.
          examples:
            - Program and Data Representation
          type: string
      required:
        - code
        - name
        - courses
      type: object
    Origin:
      additionalProperties: false
      properties:
        consumerGroup:
          type: string
        failedAt:
          format: date-time
          type: string
        retryCount:
          format: int64
          type: integer
        sourceOffset:
          format: int64
          type: integer
        sourcePartition:
          format: int32
          type: integer
        sourceTopic:
          type: string
        workerInstanceId:
          type: string
      required:
        - retryCount
        - failedAt
        - sourceTopic
        - sourcePartition
        - sourceOffset
        - workerInstanceId
      type: object
    OriginalAnswer:
      additionalProperties: false
      properties:
        code:
          description: ACCEPTED, or the code of the refusal.
          examples:
            - ACCEPTED
          type: string
        items:
          description: "For a checkout: each item's outcome and code, without its sentence."
          items:
            $ref: "#/components/schemas/ItemOutcome"
          type: array
        status:
          examples:
            - 202
          format: int64
          type: integer
      required:
        - status
        - code
      type: object
    Overflow:
      additionalProperties: false
      properties:
        capacity:
          format: int64
          type: integer
        courseId:
          type: string
        over:
          description: The rows that find no seat.
          format: int64
          type: integer
        poolId:
          description: Set if it is the course's pool that is full.
          type: string
      required:
        - courseId
        - capacity
        - over
      type: object
    OwnDraw:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type: string
        drawId:
          type: string
        entry:
          $ref: "#/components/schemas/DrawEntry"
          description: Once the student's seats are given, if they took part.
        seed:
          description: A whole number or a text, from which the order follows. A random number if a request leaves it out.
          oneOf:
            - format: int64
              type: integer
            - maxLength: 100
              minLength: 1
              type: string
        state:
          enum:
            - SCHEDULED
            - RUNNING
            - DONE
            - CANCELLED
          type: string
        students:
          description: How many took part.
          format: int64
          type: integer
        termId:
          type: string
        tiers:
          items:
            type: string
          type: array
      required:
        - drawId
        - termId
        - state
        - seed
        - at
      type: object
    OwnTerm:
      additionalProperties: false
      properties:
        archiveState:
          description: In each of these, the term refuses every change.
          enum:
            - ARCHIVING
            - ARCHIVED
            - RESTORING
          type: string
        archived:
          type: boolean
        closesAt:
          format: date-time
          type: string
        drawRunning:
          description: The term gives no other seat meanwhile.
          type: boolean
        dropDeadline:
          format: date-time
          type: string
        endsOn:
          description: The last day. After it, removing a student leaves their seats in the term alone.
          examples:
            - "2027-05-07"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        hold:
          description: "Why the student may not add courses: the reasons of all their holds in the term."
          type: string
        maxCredits:
          examples:
            - 18
          format: double
          type: number
        name:
          examples:
            - Spring 2027
          maxLength: 100
          type: string
        offerHours:
          examples:
            - 24
          format: double
          type: number
        opensAt:
          format: date-time
          type: string
        startsOn:
          description: The first day, as YYYY-MM-DD.
          examples:
            - "2027-01-13"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        termId:
          examples:
            - 2027-SPRING
          type: string
        timeZone:
          examples:
            - America/New_York
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - termId
        - timeZone
        - archived
      type: object
    PageAuditEntry:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/AuditEntry"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageClash:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Clash"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageCourse:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Course"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageDemand:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Demand"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageDrawEntry:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/DrawEntry"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageMailMessage:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/MailMessage"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageOffering:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Offering"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PagePermit:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Permit"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PagePool:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Pool"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageReceipt:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Receipt"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageRosterEntry:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/RosterEntry"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageStanding:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/Standing"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageUnmetPrerequisite:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/UnmetPrerequisite"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    PageUser:
      additionalProperties: false
      properties:
        content:
          items:
            $ref: "#/components/schemas/User"
          type: array
        page:
          format: int64
          type: integer
        size:
          format: int64
          type: integer
        totalElements:
          format: int64
          type: integer
      required:
        - content
        - totalElements
        - page
        - size
      type: object
    Permit:
      additionalProperties: false
      properties:
        code:
          description: For every course of this code, in any term.
          maxLength: 50
          type: string
        courseId:
          description: Either this or code.
          examples:
            - COMPSCI-50
          maxLength: 50
          type: string
        expired:
          type: boolean
        expiresAt:
          format: date-time
          type: string
        grantedAt:
          format: date-time
          type: string
        grantedBy:
          type: string
        id:
          type: string
        reason:
          description: The student sees it.
          examples:
            - Took the same course elsewhere
          maxLength: 500
          minLength: 1
          type: string
        userId:
          examples:
            - STU-00001
          maxLength: 255
          minLength: 1
          type: string
        username:
          description: In a course's list.
          type: string
        waives:
          items:
            enum:
              - PREREQUISITE
              - RESTRICTION
              - CONSENT
              - RESERVE
              - TIME_CONFLICT
              - CREDIT_LIMIT
              - CAPACITY
            type: string
          maxItems: 7
          minItems: 1
          type: array
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - id
        - expired
        - grantedBy
        - grantedAt
        - userId
        - waives
        - reason
      type: object
    Pool:
      additionalProperties: false
      properties:
        capacity:
          examples:
            - 20
          format: int64
          type: integer
        courseIds:
          items:
            type: string
          type: array
        enrolled:
          description: Its students, each counted once.
          format: int64
          type: integer
        poolId:
          examples:
            - AAS-RELG-3200
          type: string
        termId:
          description: That of its courses.
          type: string
      required:
        - poolId
        - capacity
        - enrolled
        - courseIds
      type: object
    PoolLimit:
      additionalProperties: false
      properties:
        capacity:
          examples:
            - 20
          format: int64
          maximum: 1000000
          minimum: 0
          type: integer
      required:
        - capacity
      type: object
    Preferences:
      additionalProperties: false
      properties:
        email:
          $ref: "#/components/schemas/EmailKinds"
          description: An answer has every kind.
        emailOn:
          description: Whether this campus sends email at all. A request can't change it.
          type: boolean
      required:
        - email
      type: object
    Prerequisite:
      additionalProperties: false
      properties:
        all:
          items:
            $ref: "#/components/schemas/Prerequisite"
          maxItems: 50
          type: array
        any:
          items:
            $ref: "#/components/schemas/Prerequisite"
          maxItems: 50
          type: array
        code:
          examples:
            - CS 1110
          maxLength: 50
          type: string
        concurrent:
          description: With code. A seat in the same term counts too.
          type: boolean
        minGrade:
          description: With code. Any passing grade if left out.
          examples:
            - C-
          maxLength: 10
          type: string
      type: object
    Problem:
      additionalProperties: false
      properties:
        code:
          description: What a program should go by.
          examples:
            - COURSE_FULL
          type: string
        error:
          description: A sentence that names the cause.
          examples:
            - Course is full
          type: string
        fields:
          description: "With INVALID_REQUEST: the fields at fault, where that is known."
          items:
            $ref: "#/components/schemas/FieldProblem"
          type: array
        header:
          description: "For an import: the columns that were found."
          items:
            type: string
          type: array
        items:
          description: "For a checkout that was decided, now or before: what became of each item."
          items:
            $ref: "#/components/schemas/ItemOutcome"
          type: array
        original:
          $ref: "#/components/schemas/OriginalAnswer"
          description: "With DUPLICATE_REQUEST: what was decided the first time."
        retryAfter:
          description: "With 429 and 503: seconds to wait. Then retry with the same Idempotency-Key."
          format: int64
          type: integer
        rows:
          description: "For an import: each bad row."
          items:
            $ref: "#/components/schemas/RowNote"
          type: array
      required:
        - error
        - code
      type: object
    Profile:
      additionalProperties: false
      properties:
        createdAt:
          format: date-time
          type: string
        email:
          examples:
            - stu-00001@example.edu
          type: string
        erasedAt:
          description: When their name and email were erased.
          format: date-time
          type: string
        grants:
          items:
            enum:
              - ADVISER
              - VIEWER
              - OPERATOR
            type: string
          type: array
        isActive:
          type: boolean
        role:
          enum:
            - STUDENT
            - ADMIN
            - STAFF
          type: string
        serverTime:
          description: The clock that opens and closes registration.
          format: date-time
          type: string
        tags:
          items:
            type: string
          type: array
        teaches:
          description: The user is an instructor of some course.
          type: boolean
        terms:
          description: Every term, with the user's own opening time, credit cap and hold.
          items:
            $ref: "#/components/schemas/OwnTerm"
          type: array
        userId:
          examples:
            - STU-00001
          type: string
        username:
          examples:
            - Demo Student 00001
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - serverTime
        - terms
        - userId
        - username
        - email
        - role
        - isActive
        - createdAt
      type: object
    PublicTerm:
      additionalProperties: false
      properties:
        closesAt:
          format: date-time
          type: string
        endsOn:
          description: The last day. After it, removing a student leaves their seats in the term alone.
          examples:
            - "2027-05-07"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        name:
          examples:
            - Spring 2027
          maxLength: 100
          type: string
        opensAt:
          description: A student's own time may differ.
          format: date-time
          type: string
        startsOn:
          description: The first day, as YYYY-MM-DD.
          examples:
            - "2027-01-13"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        termId:
          examples:
            - 2027-SPRING
          type: string
      required:
        - termId
      type: object
    Reason:
      additionalProperties: false
      properties:
        code:
          examples:
            - TIME_CONFLICT
          type: string
        error:
          type: string
      required:
        - code
        - error
      type: object
    Rebuild:
      additionalProperties: false
      properties:
        cause:
          description: For people to read.
          type: string
        epoch:
          format: int64
          type: integer
        finishedAt:
          description: Left out if it is under way, or was cut short.
          format: date-time
          type: string
        startedAt:
          format: date-time
          type: string
      required:
        - epoch
        - cause
        - startedAt
      type: object
    Receipt:
      additionalProperties: false
      properties:
        at:
          description: When the student last asked.
          format: date-time
          type: string
        code:
          type: string
        count:
          description: How often they got this refusal for this course.
          format: int64
          type: integer
        courseId:
          description: Empty for the ids that no course has.
          examples:
            - COMPSCI-50
          type: string
        courseName:
          type: string
        error:
          type: string
        firstAt:
          description: When they first got this answer.
          format: date-time
          type: string
        outcome:
          enum:
            - CONFIRMED
            - WAITLISTED
            - CANCELLED
            - REFUSED
          type: string
        termId:
          type: string
      required:
        - at
        - firstAt
        - courseId
        - outcome
        - count
      type: object
    Reconciliation:
      additionalProperties: false
      properties:
        checked:
          format: int64
          type: integer
        finishedAt:
          format: date-time
          type: string
        mended:
          format: int64
          type: integer
        pass:
          enum:
            - sweep
            - catalog
            - seats
          type: string
      required:
        - pass
        - checked
        - mended
        - finishedAt
      type: object
    RefusedRow:
      additionalProperties: false
      properties:
        code:
          examples:
            - COURSE_FULL
          type: string
        courseId:
          description: What the file says, if that names no course.
          type: string
        reason:
          type: string
        row:
          description: As a spreadsheet numbers it.
          format: int64
          type: integer
        userId:
          type: string
      required:
        - row
        - userId
        - courseId
        - code
        - reason
      type: object
    Reserve:
      additionalProperties: false
      properties:
        seats:
          examples:
            - 10
          format: int64
          maximum: 1000000
          minimum: 1
          type: integer
        tag:
          examples:
            - CS-MAJOR
          maxLength: 50
          minLength: 1
          type: string
        until:
          description: When the unused ones open to all. Never, if left out.
          format: date-time
          type: string
      required:
        - tag
        - seats
      type: object
    RetriedMail:
      additionalProperties: false
      properties:
        queued:
          description: Only a message that has failed counts.
          format: int64
          type: integer
      required:
        - queued
      type: object
    RolloverRequest:
      additionalProperties: false
      properties:
        to:
          description: A term that exists, and is not archived.
          examples:
            - 2028-SPRING
          maxLength: 50
          minLength: 1
          type: string
      required:
        - to
      type: object
    RosterEntry:
      additionalProperties: false
      properties:
        email:
          type: string
        offerExpiresAt:
          format: date-time
          type: string
        overCapacity:
          description: The seat was given beyond the capacity.
          type: boolean
        overCapacityBy:
          description: The user who allowed that.
          type: string
        reserve:
          description: The tag of the reserve that the seat came from.
          type: string
        since:
          format: date-time
          type: string
        termId:
          type: string
        userId:
          type: string
        username:
          type: string
      required:
        - userId
        - username
        - email
        - since
      type: object
    RowNote:
      additionalProperties: false
      properties:
        reason:
          type: string
        row:
          format: int64
          type: integer
      required:
        - row
        - reason
      type: object
    Sample:
      additionalProperties: false
      properties:
        action:
          enum:
            - CREATE
            - UPDATE
            - REMOVE
            - RESTORE
          type: string
        changes:
          items:
            $ref: "#/components/schemas/FieldChange"
          type: array
        id:
          type: string
        row:
          format: int64
          type: integer
      required:
        - row
        - id
        - action
        - changes
      type: object
    Setup:
      additionalProperties: false
      properties:
        completions:
          description: Whether any student has one.
          type: boolean
        courses:
          description: The term's, but for removed ones.
          format: int64
          type: integer
        holds:
          description: Whether any student has one, apart from their standings.
          type: boolean
        ownOpenings:
          description: Students with an opening time of their own in the term.
          format: int64
          type: integer
        students:
          description: The campus's, but for removed ones.
          format: int64
          type: integer
      required:
        - courses
        - students
        - ownOpenings
        - completions
        - holds
      type: object
    StaffDrop:
      additionalProperties: true
      properties:
        reason:
          maxLength: 500
          type: string
      type: object
    StaffEnrollment:
      additionalProperties: false
      properties:
        courseId:
          examples:
            - COMPSCI-50
          maxLength: 50
          minLength: 1
          type: string
        credits:
          description: For a course with creditsMax. Its credits if left out.
          format: double
          maximum: 1000
          minimum: 0
          type: number
        overCapacity:
          description: Seat the student even if the course or its pool is full. The row then names the admin.
          type: boolean
        reason:
          description: Goes into the audit trail.
          examples:
            - Needed to graduate
          maxLength: 500
          minLength: 1
          type: string
        replaces:
          description: A course to give up for this one, in the same step or not at all.
          maxLength: 50
          type: string
        userId:
          examples:
            - STU-00001
          maxLength: 255
          minLength: 1
          type: string
        with:
          description: "Courses to take along with it, such as its lab: all of them, or none."
          items:
            type: string
          maxItems: 7
          type: array
      required:
        - userId
        - courseId
        - reason
      type: object
    Standing:
      additionalProperties: false
      properties:
        hold:
          type: string
        maxCredits:
          format: double
          type: number
        opensAt:
          format: date-time
          type: string
        termId:
          type: string
        userId:
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - termId
        - userId
      type: object
    StandingRules:
      additionalProperties: false
      properties:
        hold:
          description: The reason, which the student sees.
          examples:
            - Unpaid library fine
          maxLength: 500
          type:
            - string
            - "null"
        maxCredits:
          description: Replaces the term's.
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        opensAt:
          description: Replaces the term's.
          format: date-time
          type:
            - string
            - "null"
      type: object
    StartedWorkflow:
      additionalProperties: false
      properties:
        uiUrl:
          description: Its page in the Temporal UI, or empty if no setting names the UI.
          type: string
        workflowId:
          type: string
      required:
        - workflowId
        - uiUrl
      type: object
    StudentEligibility:
      additionalProperties: false
      properties:
        prerequisites:
          $ref: "#/components/schemas/Tick"
          description: The course's tree, with each part marked. Permits play no part in it.
        refusals:
          description: What the prerequisites, restriction, consent and reserves have against the student, but for what a permit waives.
          items:
            $ref: "#/components/schemas/Reason"
          type: array
      required:
        - refusals
      type: object
    StudentEnrollment:
      additionalProperties: false
      properties:
        clashesWith:
          description: The student's other seats that meet at the same time.
          items:
            type: string
          type: array
        courseId:
          examples:
            - COMPSCI-50
          type: string
        courseName:
          examples:
            - Introduction to Computer Science
          type: string
        credits:
          format: double
          type: number
        offerExpiresAt:
          description: Enroll in the course before then to accept its offer, or drop it to decline.
          format: date-time
          type: string
        overCapacity:
          description: The seat was given beyond the capacity.
          type: boolean
        overCapacityBy:
          description: The user who allowed that.
          type: string
        passedOver:
          description: Why the last free seat went past the student.
          type: string
        position:
          description: The place on the waitlist, from 1.
          format: int64
          type: integer
        removed:
          description: The course was removed from the catalog.
          type: boolean
        replaces:
          description: The course that is given up once the wait is over.
          type: string
        reserve:
          description: The tag of the reserve that the seat came from.
          type: string
        status:
          enum:
            - PROCESSING
            - CONFIRMED
            - WAITLISTED
            - OFFERED
            - CANCELLED
          type: string
        termId:
          type: string
        with:
          description: The other courses that a waiting student gets along with this one.
          items:
            type: string
          type: array
      required:
        - courseId
        - courseName
        - status
        - credits
        - removed
      type: object
    SystemState:
      additionalProperties: false
      properties:
        deadLetters:
          format: int64
          type: integer
        eventLag:
          $ref: "#/components/schemas/EventLag"
          description: Left out if Postgres or Kafka is unreachable.
        lag:
          $ref: "#/components/schemas/LogLag"
          description: Records in the log that Postgres has not reached.
        lastReconciliation:
          description: The latest run of each pass.
          items:
            $ref: "#/components/schemas/Reconciliation"
          type: array
        ledger:
          $ref: "#/components/schemas/LedgerState"
        mail:
          $ref: "#/components/schemas/MailBacklog"
          description: Left out if Postgres is unreachable.
        rebuilds:
          description: The latest tries at rebuilding the ledger, newest first.
          items:
            $ref: "#/components/schemas/Rebuild"
          type: array
        temporalUiUrl:
          type: string
        unreachable:
          items:
            enum:
              - redis
              - kafka
              - postgres
              - temporal
            type: string
          type: array
      required:
        - ledger
        - deadLetters
        - lastReconciliation
        - unreachable
        - temporalUiUrl
      type: object
    Term:
      additionalProperties: false
      properties:
        archiveState:
          description: In each of these, the term refuses every change.
          enum:
            - ARCHIVING
            - ARCHIVED
            - RESTORING
          type: string
        archived:
          type: boolean
        closesAt:
          format: date-time
          type: string
        drawRunning:
          description: The term gives no other seat meanwhile.
          type: boolean
        dropDeadline:
          format: date-time
          type: string
        endsOn:
          description: The last day. After it, removing a student leaves their seats in the term alone.
          examples:
            - "2027-05-07"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        maxCredits:
          examples:
            - 18
          format: double
          type: number
        name:
          examples:
            - Spring 2027
          maxLength: 100
          type: string
        offerHours:
          examples:
            - 24
          format: double
          type: number
        opensAt:
          format: date-time
          type: string
        startsOn:
          description: The first day, as YYYY-MM-DD.
          examples:
            - "2027-01-13"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        termId:
          examples:
            - 2027-SPRING
          type: string
        timeZone:
          examples:
            - America/New_York
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - termId
        - timeZone
        - archived
      type: object
    TermDraws:
      additionalProperties: false
      properties:
        carts:
          description: Those that have items.
          format: int64
          type: integer
        draws:
          items:
            $ref: "#/components/schemas/Draw"
          type: array
        entered:
          description: Those of them that a draw would take.
          format: int64
          type: integer
      required:
        - carts
        - entered
        - draws
      type: object
    TermRules:
      additionalProperties: false
      properties:
        closesAt:
          format: date-time
          type:
            - string
            - "null"
        dropDeadline:
          format: date-time
          type:
            - string
            - "null"
        endsOn:
          description: The last day. After it, removing a student leaves their seats in the term alone.
          examples:
            - "2027-05-07"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        maxCredits:
          examples:
            - 18
          format: double
          maximum: 1000
          minimum: 0
          type:
            - number
            - "null"
        name:
          examples:
            - Spring 2027
          maxLength: 100
          type: string
        offerHours:
          description: Hold a freed seat this long for a waiting student, who must accept it. A course may say otherwise.
          examples:
            - 24
          format: double
          maximum: 720
          minimum: 0
          type:
            - number
            - "null"
        opensAt:
          examples:
            - "2027-03-15T08:00:00-04:00"
          format: date-time
          type:
            - string
            - "null"
        startsOn:
          description: The first day, as YYYY-MM-DD.
          examples:
            - "2027-01-13"
          pattern: ^[0-9]{4}-[0-9]{2}-[0-9]{2}$
          type: string
        timeZone:
          description: The zone of local times in imported files. UTC if left out.
          examples:
            - America/New_York
          maxLength: 64
          type: string
      type: object
    Tick:
      additionalProperties: false
      properties:
        all:
          items:
            $ref: "#/components/schemas/Tick"
          type: array
        any:
          items:
            $ref: "#/components/schemas/Tick"
          type: array
        code:
          examples:
            - CS 1110
          type: string
        concurrent:
          type: boolean
        grade:
          description: The student's best in the code, or IP if it is met by an attempt in progress.
          examples:
            - B+
          type: string
        met:
          type: boolean
        minGrade:
          examples:
            - C-
          type: string
        planned:
          description: It is met only if the student also gets a first choice of their saved cart.
          type: boolean
        seated:
          description: It is met by a seat that has no grade yet.
          type: boolean
      required:
        - met
      type: object
    TimePoint:
      additionalProperties: false
      properties:
        enrollments:
          format: int64
          type: integer
        timestamp:
          description: The bucket's start.
          format: date-time
          type: string
      required:
        - timestamp
        - enrollments
      type: object
    TimeSeries:
      additionalProperties: false
      properties:
        bucketSeconds:
          description: A bucket in which the clocks change is that much longer or shorter.
          examples:
            - 3600
          format: int64
          type: integer
        points:
          items:
            $ref: "#/components/schemas/TimePoint"
          type: array
        range:
          examples:
            - 24h
          type: string
        termId:
          type: string
      required:
        - range
        - bucketSeconds
        - points
      type: object
    UnmetPrerequisite:
      additionalProperties: false
      properties:
        courseId:
          type: string
        courseName:
          type: string
        email:
          type: string
        missing:
          examples:
            - Needs CS 1110 with a C- or better; the student has a D in CS 1110
          type: string
        termId:
          type: string
        userId:
          examples:
            - STU-00001
          type: string
        username:
          type: string
      required:
        - userId
        - username
        - email
        - termId
        - courseId
        - courseName
        - missing
      type: object
    UnreadNotifications:
      additionalProperties: false
      properties:
        unreadCount:
          format: int64
          type: integer
      required:
        - unreadCount
      type: object
    User:
      additionalProperties: false
      properties:
        createdAt:
          format: date-time
          type: string
        email:
          examples:
            - stu-00001@example.edu
          type: string
        erasedAt:
          description: When their name and email were erased.
          format: date-time
          type: string
        grants:
          items:
            enum:
              - ADVISER
              - VIEWER
              - OPERATOR
            type: string
          type: array
        isActive:
          type: boolean
        role:
          enum:
            - STUDENT
            - ADMIN
            - STAFF
          type: string
        tags:
          items:
            type: string
          type: array
        userId:
          examples:
            - STU-00001
          type: string
        username:
          examples:
            - Demo Student 00001
          type: string
        warnings:
          description: Only in the answer to a write that was taken, but looks like a mistake.
          items:
            type: string
          type: array
      required:
        - userId
        - username
        - email
        - role
        - isActive
        - createdAt
      type: object
    UserPatch:
      additionalProperties: false
      properties:
        email:
          maxLength: 150
          minLength: 3
          type: string
        grants:
          description: Rights beside the role.
          items:
            enum:
              - ADVISER
              - VIEWER
              - OPERATOR
            type: string
          maxItems: 3
          type: array
        isActive:
          type: boolean
        role:
          enum:
            - STUDENT
            - ADMIN
            - STAFF
          type: string
        tags:
          description: Such as a major or a class year, for restrictions and reserves. Letter case is ignored.
          items:
            type: string
          maxItems: 50
          type: array
        username:
          maxLength: 100
          minLength: 1
          type: string
      type: object
    WorkflowProgress:
      additionalProperties: false
      properties:
        done:
          format: int64
          type: integer
        step:
          description: For people to read.
          type: string
        total:
          description: What the step works through, or 0 if it counts nothing.
          format: int64
          type: integer
      required:
        - step
        - done
        - total
      type: object
    WorkflowState:
      additionalProperties: false
      properties:
        error:
          type: string
        progress:
          $ref: "#/components/schemas/WorkflowProgress"
          description: How far it has come, or where it stopped. Left out until its first step, and by a workflow that shows none.
        result:
          description: "For a replay or purge, also while it runs: total, counts by outcome, and a page of entries, each with id, outcome and detail. For an import of enrollments, likewise: total, counts, countsByCode, and a page of entries, each a RefusedRow."
        status:
          enum:
            - RUNNING
            - COMPLETED
            - FAILED
            - CANCELED
            - TERMINATED
            - TIMED_OUT
          type: string
        uiUrl:
          type: string
        workflowId:
          type: string
      required:
        - workflowId
        - status
        - result
        - uiUrl
      type: object
  securitySchemes:
    bearerToken:
      bearerFormat: JWT
      description: A token from the campus's OpenID Connect provider, where sign-in is on.
      scheme: bearer
      type: http
    sessionCookie:
      description: The web app's session, which /auth/login starts.
      in: cookie
      name: __Host-registrar-session
      type: apiKey
    userHeader:
      description: The caller's user id, where header identity is allowed.
      in: header
      name: X-User-Id
      type: apiKey
info:
  description: Course enrollment that never overbooks, and never loses a seat that it promised.
  title: Registrar
  version: "1"
openapi: 3.1.0
paths:
  /api/v1/admin/analytics:
    get:
      operationId: getAnalytics
      parameters:
        - description: If left out, every course that is not archived.
          explode: false
          in: query
          name: termId
          schema:
            description: If left out, every course that is not archived.
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Analytics"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Totals, top courses and departments
      tags:
        - Analytics
      x-access: viewer
  /api/v1/admin/analytics/courses/{courseId}:
    get:
      operationId: getCourseAnalytics
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: A course of another term is not found.
          explode: false
          in: query
          name: termId
          schema:
            description: A course of another term is not found.
            maxLength: 50
            type: string
        - explode: false
          in: query
          name: range
          schema:
            default: 7d
            enum:
              - 1h
              - 24h
              - 7d
              - 30d
            type: string
        - description: Whose hours and days the buckets are. UTC if left out.
          explode: false
          in: query
          name: timeZone
          schema:
            description: Whose hours and days the buckets are. UTC if left out.
            examples:
              - America/New_York
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CourseAnalytics"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Figures for one course
      tags:
        - Analytics
      x-access: viewer
  /api/v1/admin/analytics/department:
    get:
      operationId: getDepartmentAnalytics
      parameters:
        - description: If left out, every course that is not archived.
          explode: false
          in: query
          name: termId
          schema:
            description: If left out, every course that is not archived.
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/DepartmentFigures"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Figures for each department
      tags:
        - Analytics
      x-access: viewer
  /api/v1/admin/analytics/timeseries:
    get:
      description: Counts the confirmed enrollments by when they began. Buckets follow the clocks of timeZone, and the last holds the present.
      operationId: getTimeSeries
      parameters:
        - description: If left out, every course that is not archived.
          explode: false
          in: query
          name: termId
          schema:
            description: If left out, every course that is not archived.
            maxLength: 50
            type: string
        - explode: false
          in: query
          name: range
          schema:
            default: 7d
            enum:
              - 1h
              - 24h
              - 7d
              - 30d
            type: string
        - description: Whose hours and days the buckets are. UTC if left out.
          explode: false
          in: query
          name: timeZone
          schema:
            description: Whose hours and days the buckets are. UTC if left out.
            examples:
              - America/New_York
            maxLength: 100
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TimeSeries"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Enrollments over time
      tags:
        - Analytics
      x-access: viewer
  /api/v1/admin/audit:
    get:
      operationId: searchAudit
      parameters:
        - description: For an enrollment, courseId:userId.
          explode: false
          in: query
          name: entityId
          schema:
            description: For an enrollment, courseId:userId.
            maxLength: 500
            type: string
        - description: Such as Enrollment, Course or User.
          explode: false
          in: query
          name: entityType
          schema:
            description: Such as Enrollment, Course or User.
            maxLength: 500
            type: string
        - description: Such as ENROLL or UPDATE_COURSE.
          explode: false
          in: query
          name: action
          schema:
            description: Such as ENROLL or UPDATE_COURSE.
            maxLength: 500
            type: string
        - explode: false
          in: query
          name: actorId
          schema:
            maxLength: 500
            type: string
        - description: "Everything about a user: their record, standings, enrollments and dead letters."
          explode: false
          in: query
          name: userId
          schema:
            description: "Everything about a user: their record, standings, enrollments and dead letters."
            maxLength: 255
            type: string
        - description: "Everything about a course: its record, enrollments and dead letters."
          explode: false
          in: query
          name: courseId
          schema:
            description: "Everything about a course: its record, enrollments and dead letters."
            maxLength: 50
            type: string
        - description: "Everything in a term: its record, courses, pools, standings, enrollments, imports and dead letters."
          explode: false
          in: query
          name: termId
          schema:
            description: "Everything in a term: its record, courses, pools, standings, enrollments, imports and dead letters."
            maxLength: 50
            type: string
        - description: Entries at or after this moment.
          explode: false
          in: query
          name: from
          schema:
            description: Entries at or after this moment.
            format: date-time
            type: string
        - description: Entries before this moment.
          explode: false
          in: query
          name: to
          schema:
            description: Entries before this moment.
            format: date-time
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageAuditEntry"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Search the audit trail, newest first
      tags:
        - Audit
      x-access: viewer
  /api/v1/admin/courses/{courseId}/cancel:
    post:
      description: Removes the course, moves those who fit if moveTo is given, and drops the rest. The workflow's result has courseId, moveTo, enrolled, waitlisted, moved, dropped, refusals (counts by code), and a page of notMoved, each with userId, code and reason.
      operationId: cancelCourse
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CancelRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Cancel a course
      tags:
        - Courses
      x-access: admin
  /api/v1/admin/courses/{courseId}/permits:
    get:
      description: Those for its code are not among them.
      operationId: listCoursePermits
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePermit"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the permits that name a course
      tags:
        - Holds and permits
      x-access: adviser+viewer+instructor
  /api/v1/admin/courses/{courseId}/roster:
    get:
      operationId: getRoster
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: A waitlist comes in its order.
          explode: false
          in: query
          name: status
          schema:
            default: CONFIRMED
            description: A waitlist comes in its order.
            enum:
              - CONFIRMED
              - WAITLISTED
              - OFFERED
            type: string
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
        - description: Alphabetical, whatever the case and accents.
          explode: false
          in: query
          name: sort
          schema:
            description: Alphabetical, whatever the case and accents.
            enum:
              - name
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageRosterEntry"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a course's students or its waitlist
      tags:
        - Courses
      x-access: viewer+instructor
  /api/v1/admin/dlq:
    delete:
      description: Starts a workflow. A purged change never takes effect, so an add's seat is freed, and a drop's is kept.
      operationId: purgeDeadLetters
      parameters:
        - description: Repeated, or separated by commas.
          explode: true
          in: query
          name: ids
          schema:
            description: Repeated, or separated by commas.
            items:
              type: string
            maxItems: 1000
            type: array
        - explode: false
          in: query
          name: all
          schema:
            type: boolean
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Purge dead letters
      tags:
        - Dead letters
      x-access: operator
    get:
      operationId: listDeadLetters
      parameters:
        - description: Only entries with this error code.
          explode: false
          in: query
          name: code
          schema:
            description: Only entries with this error code.
            maxLength: 50
            type: string
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DeadLetterPage"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the open dead letters, oldest first
      tags:
        - Dead letters
      x-access: viewer+operator
  /api/v1/admin/dlq/replay:
    post:
      description: Starts a workflow. An entry that fails again stays, with a higher retry count.
      operationId: replayDeadLetters
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DeadLetterChoice"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Replay dead letters
      tags:
        - Dead letters
      x-access: operator
  /api/v1/admin/enrollments:
    post:
      description: Waives the window, the drop deadline, holds, the credit limit, clashes, prerequisites, restrictions, consent and reserves, and with overCapacity the capacity. It never waives links, one course a component, or a seat that is owed to the waitlist.
      operationId: enrollStudent
      parameters:
        - description: Makes a retry safe for 24 hours.
          in: header
          name: Idempotency-Key
          schema:
            description: Makes a retry safe for 24 hours.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StaffEnrollment"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Acceptance"
          description: Accepted
          headers:
            Location:
              schema:
                description: The enrollment, to poll.
                type: string
        "400":
          content:
            application/json:
              examples:
                ALREADY_ENROLLED:
                  $ref: "#/components/examples/400_ALREADY_ENROLLED"
                ALREADY_WAITLISTED:
                  $ref: "#/components/examples/400_ALREADY_WAITLISTED"
                COURSE_FULL:
                  $ref: "#/components/examples/400_COURSE_FULL"
                DRAW_RUNNING:
                  $ref: "#/components/examples/400_DRAW_RUNNING"
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                LINK_REQUIRED:
                  $ref: "#/components/examples/400_LINK_REQUIRED"
                NOT_ENROLLED:
                  $ref: "#/components/examples/400_NOT_ENROLLED"
                SAME_COURSE:
                  $ref: "#/components/examples/400_SAME_COURSE"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_ENROLLED`: The student does not have the course to drop or replace.

            `ALREADY_ENROLLED`: The student already has a seat in the course.

            `LINK_REQUIRED`: The course must be taken with one of another component.

            `DRAW_RUNNING`: The term gives no seat while its draw runs.

            `COURSE_FULL`: No seat is free, and the request did not ask to wait.

            `SAME_COURSE`: The student has another section of the same component, or another course of the same pool.

            `ALREADY_WAITLISTED`: The student is already waiting for the course.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Enroll a student, or swap their course
      tags:
        - Enrollments
      x-access: admin
  /api/v1/admin/enrollments/{courseId}/{userId}:
    delete:
      description: Waives the drop deadline and holds. The reason is required, in the query or in the body.
      operationId: dropStudent
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: Makes a retry safe for 24 hours.
          in: header
          name: Idempotency-Key
          schema:
            description: Makes a retry safe for 24 hours.
            maxLength: 255
            type: string
        - description: Drop only if this is still the student's status in the course.
          explode: false
          in: query
          name: ifStatus
          schema:
            description: Drop only if this is still the student's status in the course.
            enum:
              - CONFIRMED
              - WAITLISTED
              - OFFERED
            type: string
        - description: Goes into the audit trail.
          explode: false
          in: query
          name: reason
          schema:
            description: Goes into the audit trail.
            maxLength: 500
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StaffDrop"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Acceptance"
          description: Accepted
          headers:
            Location:
              schema:
                description: The enrollment, to poll.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                NOT_ENROLLED:
                  $ref: "#/components/examples/400_NOT_ENROLLED"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_ENROLLED`: The student does not have the course to drop or replace.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
                STATUS_CHANGED:
                  $ref: "#/components/examples/409_STATUS_CHANGED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.

            `STATUS_CHANGED`: The student's status in the course is not the drop's `ifStatus`.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Drop a student
      tags:
        - Enrollments
      x-access: admin
  /api/v1/admin/events:
    get:
      description: "Keep `next`, and send it as `after`: no event is then missed or repeated. An empty page means that there is nothing new yet."
      operationId: listEvents
      parameters:
        - description: The next of the page before. Left out, the feed starts with its oldest event.
          explode: false
          in: query
          name: after
          schema:
            description: The next of the page before. Left out, the feed starts with its oldest event.
            maxLength: 50
            type: string
        - explode: false
          in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventPage"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "410":
          content:
            application/json:
              examples:
                CURSOR_EXPIRED:
                  $ref: "#/components/examples/410_CURSOR_EXPIRED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`CURSOR_EXPIRED`: Events after the cursor have been deleted."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Read the domain events, oldest first
      tags:
        - Audit
      x-access: viewer
  /api/v1/admin/export/audit:
    get:
      operationId: exportAudit
      parameters:
        - description: For an enrollment, courseId:userId.
          explode: false
          in: query
          name: entityId
          schema:
            description: For an enrollment, courseId:userId.
            maxLength: 500
            type: string
        - description: Such as Enrollment, Course or User.
          explode: false
          in: query
          name: entityType
          schema:
            description: Such as Enrollment, Course or User.
            maxLength: 500
            type: string
        - description: Such as ENROLL or UPDATE_COURSE.
          explode: false
          in: query
          name: action
          schema:
            description: Such as ENROLL or UPDATE_COURSE.
            maxLength: 500
            type: string
        - explode: false
          in: query
          name: actorId
          schema:
            maxLength: 500
            type: string
        - description: "Everything about a user: their record, standings, enrollments and dead letters."
          explode: false
          in: query
          name: userId
          schema:
            description: "Everything about a user: their record, standings, enrollments and dead letters."
            maxLength: 255
            type: string
        - description: "Everything about a course: its record, enrollments and dead letters."
          explode: false
          in: query
          name: courseId
          schema:
            description: "Everything about a course: its record, enrollments and dead letters."
            maxLength: 50
            type: string
        - description: "Everything in a term: its record, courses, pools, standings, enrollments, imports and dead letters."
          explode: false
          in: query
          name: termId
          schema:
            description: "Everything in a term: its record, courses, pools, standings, enrollments, imports and dead letters."
            maxLength: 50
            type: string
        - description: Entries at or after this moment.
          explode: false
          in: query
          name: from
          schema:
            description: Entries at or after this moment.
            format: date-time
            type: string
        - description: Entries before this moment.
          explode: false
          in: query
          name: to
          schema:
            description: Entries before this moment.
            format: date-time
            type: string
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
          description: A CSV file
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export the audit trail, newest first
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/export/canvas:
    get:
      description: A student who dropped is listed as deleted.
      operationId: exportCanvas
      parameters:
        - description: Repeat it for several terms.
          explode: true
          in: query
          name: termId
          required: true
          schema:
            description: Repeat it for several terms.
            items:
              type: string
            maxItems: 20
            minItems: 1
            type: array
      responses:
        "200":
          content:
            application/zip:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: A zip of CSV files
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export terms for Canvas's SIS import
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/export/courses:
    get:
      operationId: exportCourses
      parameters:
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
          description: A CSV file
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export the catalog
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/export/enrollments:
    get:
      operationId: exportEnrollments
      parameters:
        - description: Every course if left out.
          explode: false
          in: query
          name: courseId
          schema:
            description: Every course if left out.
            maxLength: 50
            type: string
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
        - description: Alphabetical, whatever the case and accents.
          explode: false
          in: query
          name: sort
          schema:
            description: Alphabetical, whatever the case and accents.
            enum:
              - name
            type: string
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
          description: A CSV file
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export enrollments and waitlists
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/export/oneroster:
    get:
      description: A student who dropped has no enrollment. Each term needs its first and last day.
      operationId: exportOneRoster
      parameters:
        - description: Repeat it for several terms.
          explode: true
          in: query
          name: termId
          required: true
          schema:
            description: Repeat it for several terms.
            items:
              type: string
            maxItems: 20
            minItems: 1
            type: array
        - description: The name of the one organization.
          explode: false
          in: query
          name: school
          schema:
            default: Campus
            description: The name of the one organization.
            maxLength: 100
            pattern: \S
            type: string
      responses:
        "200":
          content:
            application/zip:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
          description: A zip of CSV files
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export terms as OneRoster 1.1 bulk files
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/export/users:
    get:
      operationId: exportUsers
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
          description: A CSV file
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export the users
      tags:
        - Files
      x-access: viewer
  /api/v1/admin/import/completions:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importCompletions
      parameters:
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: The term of the rows that name none.
          explode: false
          in: query
          name: termId
          schema:
            description: The term of the rows that name none.
            maxLength: 50
            type: string
        - description: Each student in the file keeps no other completions.
          explode: false
          in: query
          name: replace
          schema:
            description: Each student in the file keeps no other completions.
            type: boolean
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import the courses that students have taken, and their grades
      tags:
        - Files
      x-access: admin
  /api/v1/admin/import/courses:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importCourses
      parameters:
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: Puts every course of the file in this term.
          explode: false
          in: query
          name: termId
          schema:
            description: Puts every course of the file in this term.
            maxLength: 50
            type: string
        - description: For new courses whose capacity the file does not give.
          explode: false
          in: query
          name: defaultCapacity
          schema:
            description: For new courses whose capacity the file does not give.
            maximum: 1000000
            minimum: 0
            type: integer
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                CAPACITY_BELOW_ENROLLED:
                  $ref: "#/components/examples/409_CAPACITY_BELOW_ENROLLED"
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `CAPACITY_BELOW_ENROLLED`: A course's or pool's capacity would be below the seats that are held.

            `TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import courses
      tags:
        - Files
      x-access: admin
  /api/v1/admin/import/enrollments:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. It is checked at once, and its rows then go in as staff enrollments, in a workflow whose result has each refused row. A repeat changes nothing.
      operationId: importEnrollments
      parameters:
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: The term of every row, in which class numbers are looked up.
          explode: false
          in: query
          name: termId
          schema:
            description: The term of every row, in which class numbers are looked up.
            maxLength: 50
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MoveInCheck"
          description: A dry run
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MoveInCheck"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import existing enrollments
      tags:
        - Files
      x-access: admin
  /api/v1/admin/import/holds:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importHolds
      parameters:
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: The office that the holds come from. Other sources' holds stay.
          explode: false
          in: query
          name: source
          required: true
          schema:
            description: The office that the holds come from. Other sources' holds stay.
            examples:
              - bursar
            maxLength: 50
            minLength: 1
            type: string
        - description: The term of the rows that name none. Without it, they are for every term.
          explode: false
          in: query
          name: termId
          schema:
            description: The term of the rows that name none. Without it, they are for every term.
            maxLength: 50
            type: string
        - description: Lift the source's holds that the file lacks, of any student and term. A file of only a header lifts them all.
          explode: false
          in: query
          name: replace
          schema:
            description: Lift the source's holds that the file lacks, of any student and term. A file of only a header lifts them all.
            type: boolean
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`USER_ERASED`: The edit would restore or name an erased user, or give them a hold."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import one source's holds
      tags:
        - Files
      x-access: admin
  /api/v1/admin/import/users:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importUsers
      parameters:
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: Allow the file to remove users who hold seats, and drop their courses.
          explode: false
          in: query
          name: releaseSeats
          schema:
            description: Allow the file to remove users who hold seats, and drop their courses.
            type: boolean
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                ALREADY_EXISTS:
                  $ref: "#/components/examples/409_ALREADY_EXISTS"
                LAST_ADMIN:
                  $ref: "#/components/examples/409_LAST_ADMIN"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `ALREADY_EXISTS`: The id or the email is taken.

            `LAST_ADMIN`: The edit would leave no admin.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import users
      tags:
        - Files
      x-access: admin
  /api/v1/admin/mail:
    get:
      description: Newest first. A message stays for 30 days after it ends.
      operationId: listMail
      parameters:
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
        - explode: false
          in: query
          name: state
          schema:
            enum:
              - QUEUED
              - SENDING
              - SENT
              - CAUGHT
              - SKIPPED
              - FAILED
            type: string
        - explode: false
          in: query
          name: userId
          schema:
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageMailMessage"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the outbox
      tags:
        - Email
      x-access: viewer
  /api/v1/admin/mail/retry:
    post:
      operationId: retryMail
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MailChoice"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RetriedMail"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Queue failed messages again
      tags:
        - Email
      x-access: operator
  /api/v1/admin/permits:
    post:
      description: It enrolls nobody. An instructor names a course of their own, and can't waive CAPACITY. Nobody gives one to themselves. Sending the same permit again answers with the one that there is.
      operationId: grantPermit
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewPermit"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Permit"
          description: Created
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Let a student break some rules, for a course or a code
      tags:
        - Holds and permits
      x-access: adviser+instructor
  /api/v1/admin/permits/{id}:
    delete:
      description: Whoever could have granted it may. A seat that it gave stays.
      operationId: revokePermit
      parameters:
        - in: path
          name: id
          required: true
          schema:
            maxLength: 100
            type: string
        - description: Goes into the audit trail.
          explode: false
          in: query
          name: reason
          schema:
            description: Goes into the audit trail.
            maxLength: 500
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Revoke a permit
      tags:
        - Holds and permits
      x-access: adviser+instructor
  /api/v1/admin/pools:
    get:
      operationId: listPools
      parameters:
        - explode: false
          in: query
          name: termId
          schema:
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PagePool"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the pools of cross-listed courses
      tags:
        - Courses
      x-access: viewer
  /api/v1/admin/pools/{poolId}:
    get:
      operationId: getPool
      parameters:
        - in: path
          name: poolId
          required: true
          schema:
            examples:
              - AAS-RELG-3200
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Pool"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a pool
      tags:
        - Courses
      x-access: viewer
    put:
      description: A course joins a pool by its poolId. A capacity below the pool's students is refused.
      operationId: putPool
      parameters:
        - in: path
          name: poolId
          required: true
          schema:
            examples:
              - AAS-RELG-3200
            maxLength: 50
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PoolLimit"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Pool"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                CAPACITY_BELOW_ENROLLED:
                  $ref: "#/components/examples/409_CAPACITY_BELOW_ENROLLED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`CAPACITY_BELOW_ENROLLED`: A course's or pool's capacity would be below the seats that are held."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Set a pool's capacity
      tags:
        - Courses
      x-access: admin
  /api/v1/admin/reconcile:
    post:
      operationId: reconcile
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Run every reconciliation pass now
      tags:
        - System
      x-access: operator
  /api/v1/admin/setup:
    get:
      operationId: getSetup
      parameters:
        - description: It need not exist yet.
          explode: false
          in: query
          name: termId
          schema:
            description: It need not exist yet.
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Setup"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: What is in place for a term to open
      tags:
        - Terms
      x-access: viewer
  /api/v1/admin/system:
    get:
      description: It answers with what it can reach, and names what it can't.
      operationId: getSystem
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SystemState"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: The ledger's state, the lag, and the last reconciliation
      tags:
        - System
      x-access: viewer+operator
  /api/v1/admin/terms:
    get:
      operationId: listTerms
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Term"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the terms
      tags:
        - Terms
      x-access: viewer
  /api/v1/admin/terms/{termId}:
    delete:
      description: Its standings go with it.
      operationId: deleteTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Delete a term that no course names
      tags:
        - Terms
      x-access: admin
    get:
      operationId: getTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Term"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a term
      tags:
        - Terms
      x-access: viewer
    put:
      description: Replaces the whole term. A field that is left out sets no rule.
      operationId: putTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TermRules"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Term"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Set a term's dates, window and credit limit
      tags:
        - Terms
      x-access: admin
  /api/v1/admin/terms/{termId}/archive:
    post:
      description: The term refuses every later change, its waitlists end, and it leaves the ledger. It is refused while the term has dead letters, or is being unarchived. The workflow's result has termId, archived, courses, enrollments and waitsEnded.
      operationId: archiveTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Archive a term
      tags:
        - Terms
      x-access: admin
  /api/v1/admin/terms/{termId}/draws:
    get:
      operationId: listDraws
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TermDraws"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a term's draws and latest rehearsals, newest first
      tags:
        - Draws
      x-access: viewer
    post:
      description: The workflow's id is the draw's. Its result has seed, the fields of DrawTotals, and courses, as getDraw gives them. A term has one draw at a time that is scheduled or running.
      operationId: startDraw
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DrawRequest"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                REGISTRATION_CLOSED:
                  $ref: "#/components/examples/400_REGISTRATION_CLOSED"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `REGISTRATION_CLOSED`: The term's registration has closed.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Draw a term's carts, or rehearse that
      tags:
        - Draws
      x-access: admin
  /api/v1/admin/terms/{termId}/draws/{drawId}:
    delete:
      operationId: cancelDraw
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: drawId
          required: true
          schema:
            maxLength: 200
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Cancel a draw that has not begun
      tags:
        - Draws
      x-access: admin
    get:
      operationId: getDraw
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: drawId
          required: true
          schema:
            maxLength: 200
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Draw"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a draw, with each course's figures
      tags:
        - Draws
      x-access: viewer
  /api/v1/admin/terms/{termId}/draws/{drawId}/entries:
    get:
      description: Only a term's newest rehearsal keeps its entries.
      operationId: listDrawEntries
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: drawId
          required: true
          schema:
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: userId
          schema:
            maxLength: 255
            type: string
        - description: Only the students for whom something no longer fitted.
          explode: false
          in: query
          name: misfits
          schema:
            description: Only the students for whom something no longer fitted.
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDrawEntry"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List what a draw gave each student
      tags:
        - Draws
      x-access: viewer
  /api/v1/admin/terms/{termId}/draws/{drawId}/resume:
    post:
      description: For one that was terminated in Temporal. It goes on from where it stopped, and joins a workflow that is still running.
      operationId: resumeDraw
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: drawId
          required: true
          schema:
            maxLength: 200
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Start a draw's workflow again
      tags:
        - Draws
      x-access: admin
  /api/v1/admin/terms/{termId}/reports/clashes:
    get:
      description: One entry for each student and pair of courses, in the order of the students' ids.
      operationId: listClashes
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: Only the clashes with this course.
          explode: false
          in: query
          name: courseId
          schema:
            description: Only the clashes with this course.
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageClash"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the students with two seats at the same time
      tags:
        - Terms
      x-access: viewer
  /api/v1/admin/terms/{termId}/reports/demand:
    get:
      description: Those that turned the most students away come first.
      operationId: getDemand
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: "The whole report as a file. Accept: text/csv does the same."
          explode: false
          in: query
          name: format
          schema:
            description: "The whole report as a file. Accept: text/csv does the same."
            enum:
              - csv
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageDemand"
            text/csv:
              schema:
                type: string
          description: A page, or the whole report as CSV
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List how much each course is wanted
      tags:
        - Draws
      x-access: viewer
  /api/v1/admin/terms/{termId}/reports/prerequisites:
    get:
      description: One entry for each seat, in the order of the students' ids. It leaves out those whom a permit excused.
      operationId: listUnmetPrerequisites
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageUnmetPrerequisite"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the seated students who do not meet their prerequisites
      tags:
        - Terms
      x-access: viewer
  /api/v1/admin/terms/{termId}/rollover:
    post:
      description: "Copies the active courses and their pools, with no students. A copy that exists is left as it is. The workflow's result has from, to, created, existing, pools, datesCleared, skippedCount, and skipped: the first 50, each with courseId and reason."
      operationId: rollOverTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RolloverRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Copy a term's courses into another
      tags:
        - Terms
      x-access: admin
  /api/v1/admin/terms/{termId}/sections/import:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importSections
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
        - description: For new sections whose capacity the file does not give.
          explode: false
          in: query
          name: defaultCapacity
          schema:
            description: For new sections whose capacity the file does not give.
            maximum: 1000000
            minimum: 0
            type: integer
        - description: The file's own name for the term, if it holds several.
          explode: false
          in: query
          name: fileTerm
          schema:
            description: The file's own name for the term, if it holds several.
            maxLength: 100
            type: string
        - description: Let what is inferred replace the links, pools and repeatable marks that staff have corrected.
          explode: false
          in: query
          name: reinfer
          schema:
            description: Let what is inferred replace the links, pools and repeatable marks that staff have corrected.
            type: boolean
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                CAPACITY_BELOW_ENROLLED:
                  $ref: "#/components/examples/409_CAPACITY_BELOW_ENROLLED"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `CAPACITY_BELOW_ENROLLED`: A course's or pool's capacity would be below the seats that are held.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import a term's sections, and infer their links and pools
      tags:
        - Files
      x-access: admin
  /api/v1/admin/terms/{termId}/students:
    get:
      operationId: listStandings
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageStanding"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List students' own rules in a term
      tags:
        - Terms
      x-access: viewer
  /api/v1/admin/terms/{termId}/students/import:
    post:
      description: The body is a CSV, xlsx or zip file, under any content type. An import is all or nothing, and changes nothing when repeated.
      operationId: importStandings
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: Report what would change, and change nothing.
          explode: false
          in: query
          name: dryRun
          schema:
            description: Report what would change, and change nothing.
            type: boolean
        - description: field=Column, for a header that is not recognised.
          explode: true
          in: query
          name: map
          schema:
            description: field=Column, for a header that is not recognised.
            items:
              type: string
            maxItems: 30
            type: array
        - description: For text that is not UTF-8, such as windows-1252.
          explode: false
          in: query
          name: encoding
          schema:
            description: For text that is not UTF-8, such as windows-1252.
            maxLength: 40
            type: string
        - description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
          explode: false
          in: query
          name: wording
          schema:
            description: Whether advice names options as parameters and flags, which is the default, or as the web app's form does.
            enum:
              - script
              - form
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportResult"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`USER_ERASED`: The edit would restore or name an erased user, or give them a hold."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Import opening times, credit caps and holds
      tags:
        - Files
      x-access: admin
  /api/v1/admin/terms/{termId}/students/{userId}:
    get:
      description: A student who has none gets an empty standing, which has an ETag too.
      operationId: getStanding
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Standing"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a student's own rules in a term
      tags:
        - Terms
      x-access: viewer
    put:
      description: Replaces all three. A field that is left out is cleared.
      operationId: putStanding
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StandingRules"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Standing"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`USER_ERASED`: The edit would restore or name an erased user, or give them a hold."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Set a student's opening time, credit cap and hold
      tags:
        - Terms
      x-access: admin
  /api/v1/admin/terms/{termId}/unarchive:
    post:
      description: It is refused while the term is being archived. The workflow's result is like that of archiving.
      operationId: unarchiveTerm
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Let an archived term take changes again
      tags:
        - Terms
      x-access: admin
  /api/v1/admin/users:
    get:
      operationId: listUsers
      parameters:
        - description: Words of an id, name or email, or their starts, in any order. The best match comes first.
          explode: false
          in: query
          name: q
          schema:
            description: Words of an id, name or email, or their starts, in any order. The best match comes first.
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: role
          schema:
            enum:
              - STUDENT
              - ADMIN
              - STAFF
            type: string
        - explode: false
          in: query
          name: includeRemoved
          schema:
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageUser"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List or search users
      tags:
        - Users
      x-access: viewer
    post:
      operationId: createUser
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewUser"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
          description: Created
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                ALREADY_EXISTS:
                  $ref: "#/components/examples/409_ALREADY_EXISTS"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`ALREADY_EXISTS`: The id or the email is taken."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Add a user
      tags:
        - Users
      x-access: admin
  /api/v1/admin/users/{userId}:
    delete:
      description: They are refused from now on, a workflow drops their courses, and their history stays.
      operationId: removeUser
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                LAST_ADMIN:
                  $ref: "#/components/examples/409_LAST_ADMIN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`LAST_ADMIN`: The edit would leave no admin."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Remove a user
      tags:
        - Users
      x-access: admin
    get:
      operationId: getUser
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a user, even a removed one
      tags:
        - Users
      x-access: viewer
    patch:
      operationId: updateUser
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/UserPatch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                ALREADY_EXISTS:
                  $ref: "#/components/examples/409_ALREADY_EXISTS"
                LAST_ADMIN:
                  $ref: "#/components/examples/409_LAST_ADMIN"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `ALREADY_EXISTS`: The id or the email is taken.

            `LAST_ADMIN`: The edit would leave no admin.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Edit or restore a user
      tags:
        - Users
      x-access: admin
  /api/v1/admin/users/{userId}/erase:
    post:
      description: The user is removed for good, and their waits end. Their id, enrollments and grades stay, and so every count. Nobody may erase themselves. It is safe to repeat. The workflow's result has userId and seatsKept.
      operationId: eraseUser
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ErasureRequest"
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StartedWorkflow"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                LAST_ADMIN:
                  $ref: "#/components/examples/409_LAST_ADMIN"
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way.

            `LAST_ADMIN`: The edit would leave no admin.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Erase a user's name and email
      tags:
        - Users
      x-access: admin
  /api/v1/admin/users/{userId}/holds:
    post:
      description: An adviser's source must be advising. Sending the same hold again answers with the one that there is.
      operationId: placeHold
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewHold"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hold"
          description: Created
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`USER_ERASED`: The edit would restore or name an erased user, or give them a hold."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Place a hold
      tags:
        - Holds and permits
      x-access: adviser
  /api/v1/admin/users/{userId}/holds/{id}:
    delete:
      description: The student's other holds stay. An adviser lifts only those from advising, and nobody their own.
      operationId: liftHold
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: id
          required: true
          schema:
            maxLength: 100
            type: string
        - description: Goes into the audit trail.
          explode: false
          in: query
          name: reason
          schema:
            description: Goes into the audit trail.
            maxLength: 500
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Lift a hold
      tags:
        - Holds and permits
      x-access: adviser
  /api/v1/admin/workflows/{workflowId}:
    get:
      operationId: getWorkflow
      parameters:
        - in: path
          name: workflowId
          required: true
          schema:
            maxLength: 200
            type: string
        - description: Of the result's entries, 200 to a page.
          explode: false
          in: query
          name: page
          schema:
            description: Of the result's entries, 200 to a page.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkflowState"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Follow a workflow
      tags:
        - System
      x-access: viewer+operator
  /api/v1/calendars/{token}/classes.ics:
    get:
      operationId: readCalendar
      parameters:
        - in: path
          name: token
          required: true
          schema:
            examples:
              - TOKEN
            maxLength: 100
            type: string
        - description: The ETag of the last answer.
          in: header
          name: If-None-Match
          schema:
            description: The ETag of the last answer.
            type: string
      responses:
        "200":
          content:
            text/calendar:
              schema:
                type: string
          description: An iCalendar file
        "304":
          description: It has not changed
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Read a calendar, as an app that subscribes does
      tags:
        - Calendars
      x-access: public
  /api/v1/catalog:
    get:
      operationId: getCatalogFacets
      parameters:
        - description: If left out, every course that is not archived.
          explode: false
          in: query
          name: termId
          schema:
            description: If left out, every course that is not archived.
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Facets"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: List the departments and terms to filter by
      tags:
        - Courses
      x-access: public
  /api/v1/catalog/courses:
    get:
      description: In no particular order. One that is unknown or removed is left out.
      operationId: getCourses
      parameters:
        - description: Repeated for each course.
          explode: true
          in: query
          name: id
          schema:
            description: Repeated for each course.
            items:
              type: string
            maxItems: 100
            type: array
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Course"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Get several courses
      tags:
        - Courses
      x-access: public
  /api/v1/catalog/offerings:
    get:
      description: The same search, over a term's offerings and those that have no term.
      operationId: searchCatalog
      parameters:
        - description: If left out, only the offerings that have no term.
          explode: false
          in: query
          name: termId
          schema:
            description: If left out, only the offerings that have no term.
            maxLength: 50
            type: string
        - description: Words of a code, name, topic, department, class number or instructor, or their starts, in any order.
          explode: false
          in: query
          name: q
          schema:
            description: Words of a code, name, topic, department, class number or instructor, or their starts, in any order.
            maxLength: 200
            type: string
        - description: Only the offering of this code. Case, spaces and hyphens are ignored.
          explode: false
          in: query
          name: code
          schema:
            description: Only the offering of this code. Case, spaces and hyphens are ignored.
            maxLength: 50
            type: string
        - description: Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas.
          explode: true
          in: query
          name: days
          schema:
            description: Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas.
            items:
              type: string
            maxItems: 7
            type: array
        - description: Sections that never start earlier.
          explode: false
          in: query
          name: from
          schema:
            description: Sections that never start earlier.
            examples:
              - "09:00"
            maxLength: 8
            type: string
        - description: Sections that never end later.
          explode: false
          in: query
          name: until
          schema:
            description: Sections that never end later.
            examples:
              - "17:00"
            maxLength: 8
            type: string
        - description: Sections with a free seat, in their pool too.
          explode: false
          in: query
          name: open
          schema:
            description: Sections with a free seat, in their pool too.
            type: boolean
        - description: Offerings with a section of this department.
          explode: false
          in: query
          name: department
          schema:
            description: Offerings with a section of this department.
            maxLength: 100
            type: string
        - description: Sections that clash with none of the student's seats, nor with the first choices of their saved cart. Those of the same offering don't count.
          explode: false
          in: query
          name: fits
          schema:
            description: Sections that clash with none of the student's seats, nor with the first choices of their saved cart. Those of the same offering don't count.
            type: boolean
        - description: Sections whose prerequisites, restriction, consent and reserves let the student in, given their permits.
          explode: false
          in: query
          name: eligible
          schema:
            description: Sections whose prerequisites, restriction, consent and reserves let the student in, given their permits.
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOffering"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Search all that goes in a term's cart
      tags:
        - Courses
      x-access: public
  /api/v1/checkouts:
    post:
      description: One token, one key and one change. Items are judged in order, each seeing the ones before it. It is 202 if anything changed, and otherwise 400 NOTHING_ENROLLED with the same items. A retry's 409 has each item's outcome and code too.
      operationId: checkOut
      parameters:
        - description: One for each intent, such as a UUID. It is remembered for 24 hours.
          in: header
          name: Idempotency-Key
          required: true
          schema:
            description: One for each intent, such as a UUID. It is remembered for 24 hours.
            maxLength: 255
            minLength: 1
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CheckoutRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CheckedOut"
          description: Accepted
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                NOTHING_ENROLLED:
                  $ref: "#/components/examples/400_NOTHING_ENROLLED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `NOTHING_ENROLLED`: No item changed anything. `items` says why.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Enroll in a cart's courses
      tags:
        - Carts
      x-access: student
  /api/v1/checkouts/check:
    post:
      description: It changes nothing, and gives every reason. It judges as if registration were open.
      operationId: checkCart
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CheckoutRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CheckedCart"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Say what a checkout would give
      tags:
        - Carts
      x-access: student
  /api/v1/courses:
    get:
      operationId: listCourses
      parameters:
        - description: Words of an id, code, name, topic, department, class number or instructor, or their starts, in any order. Case, accents and the spacing of a code are ignored. The best match comes first.
          explode: false
          in: query
          name: q
          schema:
            description: Words of an id, code, name, topic, department, class number or instructor, or their starts, in any order. Case, accents and the spacing of a code are ignored. The best match comes first.
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: department
          schema:
            maxLength: 100
            type: string
        - description: It may be an archived term. Those are otherwise left out.
          explode: false
          in: query
          name: termId
          schema:
            description: It may be an archived term. Those are otherwise left out.
            maxLength: 50
            type: string
        - description: Only courses with a free seat, in their pool too.
          explode: false
          in: query
          name: open
          schema:
            description: Only courses with a free seat, in their pool too.
            type: boolean
        - description: Has effect only for admins and viewers.
          explode: false
          in: query
          name: includeRemoved
          schema:
            description: Has effect only for admins and viewers.
            type: boolean
        - description: Add the courses of every archived term. Has effect only for admins and viewers.
          explode: false
          in: query
          name: includeArchived
          schema:
            description: Add the courses of every archived term. Has effect only for admins and viewers.
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageCourse"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: List the active courses
      tags:
        - Courses
      x-access: public
    post:
      operationId: createCourse
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NewCourse"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Course"
          description: Created
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                ALREADY_EXISTS:
                  $ref: "#/components/examples/409_ALREADY_EXISTS"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `ALREADY_EXISTS`: The id or the email is taken.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Add a course
      tags:
        - Courses
      x-access: admin
  /api/v1/courses/search:
    get:
      operationId: searchCourses
      parameters:
        - description: Words of an id, code, name, topic, department, class number or instructor, or their starts, in any order. Case, accents and the spacing of a code are ignored. The best match comes first.
          explode: false
          in: query
          name: q
          schema:
            description: Words of an id, code, name, topic, department, class number or instructor, or their starts, in any order. Case, accents and the spacing of a code are ignored. The best match comes first.
            maxLength: 200
            type: string
        - explode: false
          in: query
          name: department
          schema:
            maxLength: 100
            type: string
        - description: It may be an archived term. Those are otherwise left out.
          explode: false
          in: query
          name: termId
          schema:
            description: It may be an archived term. Those are otherwise left out.
            maxLength: 50
            type: string
        - description: Only courses with a free seat, in their pool too.
          explode: false
          in: query
          name: open
          schema:
            description: Only courses with a free seat, in their pool too.
            type: boolean
        - description: Has effect only for admins and viewers.
          explode: false
          in: query
          name: includeRemoved
          schema:
            description: Has effect only for admins and viewers.
            type: boolean
        - description: Add the courses of every archived term. Has effect only for admins and viewers.
          explode: false
          in: query
          name: includeArchived
          schema:
            description: Add the courses of every archived term. Has effect only for admins and viewers.
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageCourse"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Search courses
      tags:
        - Courses
      x-access: public
  /api/v1/courses/{courseId}:
    delete:
      description: It leaves search and takes no one new. Its enrollments stay.
      operationId: removeCourse
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Remove a course
      tags:
        - Courses
      x-access: admin
    get:
      description: Only admins and viewers see a removed one.
      operationId: getCourse
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Course"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Get a course
      tags:
        - Courses
      x-access: public
    patch:
      description: A capacity below the seats held is refused, and so is a pool without room for the course's students, or another term once anyone has enrolled or waited. No edit evicts anyone.
      operationId: updateCourse
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CoursePatch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Course"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                CAPACITY_BELOW_ENROLLED:
                  $ref: "#/components/examples/409_CAPACITY_BELOW_ENROLLED"
                TERM_LOCKED:
                  $ref: "#/components/examples/409_TERM_LOCKED"
                USER_ERASED:
                  $ref: "#/components/examples/409_USER_ERASED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `CAPACITY_BELOW_ENROLLED`: A course's or pool's capacity would be below the seats that are held.

            `TERM_LOCKED`: The course has had students, so it stays in its term; or the term is in use or over; or dead letters or a running workflow stand in the way.

            `USER_ERASED`: The edit would restore or name an erased user, or give them a hold.
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Edit or restore a course
      tags:
        - Courses
      x-access: admin
  /api/v1/courses/{courseId}/offering:
    get:
      description: Every active course of the same code and term, or of the same code and no term.
      operationId: getOffering
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Offering"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Get a course's offering
      tags:
        - Courses
      x-access: public
  /api/v1/enrollments:
    post:
      description: "A 202 is a promise: the change is in Kafka, and will take effect. After a 503 or a lost answer, retry with the same key. A 409 then says what was decided."
      operationId: enroll
      parameters:
        - description: One for each intent, such as a UUID. It is remembered for 24 hours.
          in: header
          name: Idempotency-Key
          required: true
          schema:
            description: One for each intent, such as a UUID. It is remembered for 24 hours.
            maxLength: 255
            minLength: 1
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EnrollmentRequest"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Acceptance"
          description: Accepted
          headers:
            Location:
              schema:
                description: The enrollment, to poll.
                type: string
        "400":
          content:
            application/json:
              examples:
                ALREADY_ENROLLED:
                  $ref: "#/components/examples/400_ALREADY_ENROLLED"
                ALREADY_WAITLISTED:
                  $ref: "#/components/examples/400_ALREADY_WAITLISTED"
                CONSENT_REQUIRED:
                  $ref: "#/components/examples/400_CONSENT_REQUIRED"
                COURSE_FULL:
                  $ref: "#/components/examples/400_COURSE_FULL"
                CREDIT_LIMIT:
                  $ref: "#/components/examples/400_CREDIT_LIMIT"
                DRAW_RUNNING:
                  $ref: "#/components/examples/400_DRAW_RUNNING"
                DROP_DEADLINE_PASSED:
                  $ref: "#/components/examples/400_DROP_DEADLINE_PASSED"
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                LINK_REQUIRED:
                  $ref: "#/components/examples/400_LINK_REQUIRED"
                NOT_ENROLLED:
                  $ref: "#/components/examples/400_NOT_ENROLLED"
                NOT_OPEN_YET:
                  $ref: "#/components/examples/400_NOT_OPEN_YET"
                OFFER_EXPIRED:
                  $ref: "#/components/examples/400_OFFER_EXPIRED"
                ON_HOLD:
                  $ref: "#/components/examples/400_ON_HOLD"
                PREREQUISITE_MISSING:
                  $ref: "#/components/examples/400_PREREQUISITE_MISSING"
                REGISTRATION_CLOSED:
                  $ref: "#/components/examples/400_REGISTRATION_CLOSED"
                RESTRICTED:
                  $ref: "#/components/examples/400_RESTRICTED"
                SAME_COURSE:
                  $ref: "#/components/examples/400_SAME_COURSE"
                SEATS_RESERVED:
                  $ref: "#/components/examples/400_SEATS_RESERVED"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
                TIME_CONFLICT:
                  $ref: "#/components/examples/400_TIME_CONFLICT"
                WAITLIST_FULL:
                  $ref: "#/components/examples/400_WAITLIST_FULL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_ENROLLED`: The student does not have the course to drop or replace.

            `ALREADY_ENROLLED`: The student already has a seat in the course.

            `LINK_REQUIRED`: The course must be taken with one of another component.

            `DRAW_RUNNING`: The term gives no seat while its draw runs.

            `COURSE_FULL`: No seat is free, and the request did not ask to wait.

            `REGISTRATION_CLOSED`: The term's registration has closed.

            `NOT_OPEN_YET`: Registration has not opened for this student.

            `OFFER_EXPIRED`: It is too late to accept the offer of a seat.

            `ON_HOLD`: The student has a hold in the term.

            `DROP_DEADLINE_PASSED`: It is too late to drop or replace the course.

            `SAME_COURSE`: The student has another section of the same component, or another course of the same pool.

            `TIME_CONFLICT`: The course meets at the same time as one that the student has.

            `RESTRICTED`: The student has none of the tags that the course is restricted to.

            `PREREQUISITE_MISSING`: The student does not meet the course's prerequisites.

            `CONSENT_REQUIRED`: The course needs a permit that waives CONSENT.

            `ALREADY_WAITLISTED`: The student is already waiting for the course.

            `WAITLIST_FULL`: Neither the course nor its waitlist has room.

            `CREDIT_LIMIT`: The course would put the student over their credit limit.

            `SEATS_RESERVED`: The free seats are kept for others, and the request did not ask to wait.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Enroll in a course
      tags:
        - Enrollments
      x-access: student
  /api/v1/enrollments/{courseId}:
    delete:
      description: The courses that are linked to it go too, and the answer lists them.
      operationId: drop
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: Makes a retry safe for 24 hours.
          in: header
          name: Idempotency-Key
          schema:
            description: Makes a retry safe for 24 hours.
            maxLength: 255
            type: string
        - description: Drop only if this is still the student's status in the course.
          explode: false
          in: query
          name: ifStatus
          schema:
            description: Drop only if this is still the student's status in the course.
            enum:
              - CONFIRMED
              - WAITLISTED
              - OFFERED
            type: string
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Acceptance"
          description: Accepted
          headers:
            Location:
              schema:
                description: The enrollment, to poll.
                type: string
        "400":
          content:
            application/json:
              examples:
                DROP_DEADLINE_PASSED:
                  $ref: "#/components/examples/400_DROP_DEADLINE_PASSED"
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                NOT_ENROLLED:
                  $ref: "#/components/examples/400_NOT_ENROLLED"
                ON_HOLD:
                  $ref: "#/components/examples/400_ON_HOLD"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_ENROLLED`: The student does not have the course to drop or replace.

            `ON_HOLD`: The student has a hold in the term.

            `DROP_DEADLINE_PASSED`: It is too late to drop or replace the course.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
                STATUS_CHANGED:
                  $ref: "#/components/examples/409_STATUS_CHANGED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.

            `STATUS_CHANGED`: The student's status in the course is not the drop's `ifStatus`.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Drop a course, or leave its waitlist
      tags:
        - Enrollments
      x-access: student
    patch:
      operationId: changeCredits
      parameters:
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
        - description: Makes a retry safe for 24 hours.
          in: header
          name: Idempotency-Key
          schema:
            description: Makes a retry safe for 24 hours.
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CreditsChange"
        required: true
      responses:
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Acceptance"
          description: Accepted
          headers:
            Location:
              schema:
                description: The enrollment, to poll.
                type: string
        "400":
          content:
            application/json:
              examples:
                CREDIT_LIMIT:
                  $ref: "#/components/examples/400_CREDIT_LIMIT"
                DRAW_RUNNING:
                  $ref: "#/components/examples/400_DRAW_RUNNING"
                DROP_DEADLINE_PASSED:
                  $ref: "#/components/examples/400_DROP_DEADLINE_PASSED"
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                NOT_ENROLLED:
                  $ref: "#/components/examples/400_NOT_ENROLLED"
                NOT_OPEN_YET:
                  $ref: "#/components/examples/400_NOT_OPEN_YET"
                ON_HOLD:
                  $ref: "#/components/examples/400_ON_HOLD"
                REGISTRATION_CLOSED:
                  $ref: "#/components/examples/400_REGISTRATION_CLOSED"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_ENROLLED`: The student does not have the course to drop or replace.

            `DRAW_RUNNING`: The term gives no seat while its draw runs.

            `REGISTRATION_CLOSED`: The term's registration has closed.

            `NOT_OPEN_YET`: Registration has not opened for this student.

            `ON_HOLD`: The student has a hold in the term.

            `DROP_DEADLINE_PASSED`: It is too late to drop or replace the course.

            `CREDIT_LIMIT`: The course would put the student over their credit limit.

            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "409":
          content:
            application/json:
              examples:
                DUPLICATE_REQUEST:
                  $ref: "#/components/examples/409_DUPLICATE_REQUEST"
                KEY_REUSED:
                  $ref: "#/components/examples/409_KEY_REUSED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `DUPLICATE_REQUEST`: This request was decided before. `original` says how.

            `KEY_REUSED`: The key belongs to a different request.
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Change the credits of a seat
      tags:
        - Enrollments
      x-access: student
  /api/v1/me:
    get:
      operationId: getMe
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Profile"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Who is asking, and their terms
      tags:
        - Students
      x-access: user
  /api/v1/students:
    get:
      operationId: searchStudents
      parameters:
        - description: Words of an id, name or email, or their starts, in any order.
          explode: false
          in: query
          name: q
          schema:
            description: Words of an id, name or email, or their starts, in any order.
            maxLength: 200
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageUser"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Find a student to advise
      tags:
        - Students
      x-access: adviser+viewer
  /api/v1/students/{userId}:
    get:
      operationId: getStudent
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/User"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a student's name and tags
      tags:
        - Students
      x-access: owner+adviser+viewer
  /api/v1/terms/{termId}/offerings:
    get:
      description: The best match comes first. days, from, until, open, fits and eligible keep the sections that fit, and whose needs can be met by others that fit. An offering matches if the words match a section that is kept. fits and eligible are for students who are signed in.
      operationId: searchOfferings
      parameters:
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: Words of a code, name, topic, department, class number or instructor, or their starts, in any order.
          explode: false
          in: query
          name: q
          schema:
            description: Words of a code, name, topic, department, class number or instructor, or their starts, in any order.
            maxLength: 200
            type: string
        - description: Only the offering of this code. Case, spaces and hyphens are ignored.
          explode: false
          in: query
          name: code
          schema:
            description: Only the offering of this code. Case, spaces and hyphens are ignored.
            maxLength: 50
            type: string
        - description: Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas.
          explode: true
          in: query
          name: days
          schema:
            description: Sections that meet on no other day than these, from MON to SUN. Repeated, or separated by commas.
            items:
              type: string
            maxItems: 7
            type: array
        - description: Sections that never start earlier.
          explode: false
          in: query
          name: from
          schema:
            description: Sections that never start earlier.
            examples:
              - "09:00"
            maxLength: 8
            type: string
        - description: Sections that never end later.
          explode: false
          in: query
          name: until
          schema:
            description: Sections that never end later.
            examples:
              - "17:00"
            maxLength: 8
            type: string
        - description: Sections with a free seat, in their pool too.
          explode: false
          in: query
          name: open
          schema:
            description: Sections with a free seat, in their pool too.
            type: boolean
        - description: Offerings with a section of this department.
          explode: false
          in: query
          name: department
          schema:
            description: Offerings with a section of this department.
            maxLength: 100
            type: string
        - description: Sections that clash with none of the student's seats, nor with the first choices of their saved cart. Those of the same offering don't count.
          explode: false
          in: query
          name: fits
          schema:
            description: Sections that clash with none of the student's seats, nor with the first choices of their saved cart. Those of the same offering don't count.
            type: boolean
        - description: Sections whose prerequisites, restriction, consent and reserves let the student in, given their permits.
          explode: false
          in: query
          name: eligible
          schema:
            description: Sections whose prerequisites, restriction, consent and reserves let the student in, given their permits.
            type: boolean
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageOffering"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      summary: Search a term's offerings
      tags:
        - Courses
      x-access: public
  /api/v1/users/{userId}/calendar:
    delete:
      operationId: revokeCalendar
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "204":
          description: No Content
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Turn a user's calendar off
      tags:
        - Calendars
      x-access: owner
    get:
      operationId: getCalendar
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CalendarState"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Say whether a user's calendar has an address
      tags:
        - Calendars
      x-access: owner+viewer
    post:
      description: The old address stops working. The new one is a secret, and is shown only here.
      operationId: issueCalendar
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CalendarAddress"
          description: OK
          headers:
            Cache-Control:
              schema:
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Give a user's calendar a new address
      tags:
        - Calendars
      x-access: owner
  /api/v1/users/{userId}/carts/{termId}:
    get:
      description: One that was never saved is empty.
      operationId: getCart
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cart"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get a student's cart in a term
      tags:
        - Carts
      x-access: owner+adviser+viewer
    put:
      description: It replaces the whole cart, and holds no seat. A course that can't be had is only a warning.
      operationId: putCart
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
        - description: The ETag that was read. The write is refused if there has been an edit since.
          in: header
          name: If-Match
          schema:
            description: The ETag that was read. The write is refused if there has been an edit since.
            maxLength: 1000
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CartContents"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cart"
          description: OK
          headers:
            ETag:
              schema:
                description: Changes with each edit, and not with seat counts. Send it back as If-Match.
                type: string
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "412":
          content:
            application/json:
              examples:
                EDITED_MEANWHILE:
                  $ref: "#/components/examples/412_EDITED_MEANWHILE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`EDITED_MEANWHILE`: `If-Match` does not have the current `ETag`."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Save a cart
      tags:
        - Carts
      x-access: owner
  /api/v1/users/{userId}/completions:
    get:
      operationId: listCompletions
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Completion"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the codes on a student's record
      tags:
        - Students
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/draws/{termId}:
    get:
      description: This is where the seed is published.
      operationId: listOwnDraws
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: termId
          required: true
          schema:
            examples:
              - 2027-SPRING
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/OwnDraw"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a term's draws, with a student's place and result in each
      tags:
        - Draws
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/eligibility/{courseId}:
    get:
      operationId: getEligibility
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StudentEligibility"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
                TERM_ARCHIVED:
                  $ref: "#/components/examples/400_TERM_ARCHIVED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `INVALID_REQUEST`: The input is malformed or past a limit. The message names the field.

            `TERM_ARCHIVED`: The term is archived.
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Hold a course's requirements against a student's record
      tags:
        - Students
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/enrollments:
    get:
      description: A change shows here as soon as it got its 202.
      operationId: listEnrollments
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: Add the courses that were dropped.
          explode: false
          in: query
          name: history
          schema:
            description: Add the courses that were dropped.
            type: boolean
        - explode: false
          in: query
          name: termId
          schema:
            maxLength: 50
            type: string
        - description: Leave out the archived terms, which only Postgres has.
          explode: false
          in: query
          name: current
          schema:
            description: Leave out the archived terms, which only Postgres has.
            type: boolean
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/StudentEnrollment"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a student's enrollments
      tags:
        - Students
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/enrollments/{courseId}:
    get:
      description: One that was dropped is CANCELLED.
      operationId: getEnrollment
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: courseId
          required: true
          schema:
            examples:
              - COMPSCI-50
            maxLength: 50
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StudentEnrollment"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                COURSE_NOT_FOUND:
                  $ref: "#/components/examples/404_COURSE_NOT_FOUND"
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `COURSE_NOT_FOUND`: The course is unknown or removed.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get one enrollment
      tags:
        - Students
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/export:
    get:
      description: It has exportedAt, user, and a list for each kind of record, such as enrollments, holds and notifications. auditTrail has the entries about them, and actions says what they did, but not to whom. It is a copy for people to read, so its fields may change. An export by someone else is audited.
      operationId: exportPerson
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                additionalProperties: true
                type: object
          description: A JSON file
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Export all that is held about a person
      tags:
        - Users
      x-access: owner+viewer
  /api/v1/users/{userId}/holds:
    get:
      description: The hold of a standing is among them, with the source standing.
      operationId: listHolds
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Hold"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a student's holds
      tags:
        - Holds and permits
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/notifications:
    get:
      operationId: listNotifications
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: Only those that are not read.
          explode: false
          in: query
          name: unread
          schema:
            description: Only those that are not read.
            type: boolean
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NotificationPage"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a user's notifications, newest first
      tags:
        - Notifications
      x-access: owner+viewer
  /api/v1/users/{userId}/notifications/read:
    post:
      description: An id that is not one of the user's is ignored.
      operationId: markNotificationsRead
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NotificationChoice"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UnreadNotifications"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Mark some or all notifications as read
      tags:
        - Notifications
      x-access: owner
  /api/v1/users/{userId}/notifications/stream:
    get:
      description: Server-sent events named `notification`, whose data is an item of the list. When the stream ends, connect again with the last id that it sent, and nothing is missed.
      operationId: streamNotifications
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: Resume after this id. Without it, the stream starts from now.
          in: header
          name: Last-Event-ID
          schema:
            description: Resume after this id. Without it, the stream starts from now.
            maxLength: 20
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: Server-sent events
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Follow a user's notifications
      tags:
        - Notifications
      x-access: owner+viewer
  /api/v1/users/{userId}/notifications/{id}/read:
    post:
      operationId: markNotificationRead
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - in: path
          name: id
          required: true
          schema:
            format: int64
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UnreadNotifications"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Mark one notification as read
      tags:
        - Notifications
      x-access: owner
  /api/v1/users/{userId}/permits:
    get:
      operationId: listPermits
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Permit"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List a student's permits
      tags:
        - Holds and permits
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/preferences:
    get:
      operationId: getPreferences
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preferences"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Get the kinds of email that a user gets
      tags:
        - Email
      x-access: owner+viewer
    put:
      description: A kind that is left out is on. Notifications in the app are not affected.
      operationId: putPreferences
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Preferences"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preferences"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "408":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/408_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body took too long to arrive."
        "413":
          content:
            application/json:
              examples:
                TOO_LARGE:
                  $ref: "#/components/examples/413_TOO_LARGE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`TOO_LARGE`: The body or the file is past a limit."
        "415":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/415_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The body is not sent as application/json."
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: Turn kinds of email on or off
      tags:
        - Email
      x-access: owner
  /api/v1/users/{userId}/receipts:
    get:
      description: Newest first, and some seconds behind the answers.
      operationId: listReceipts
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
        - description: Every term if left out.
          explode: false
          in: query
          name: termId
          schema:
            description: Every term if left out.
            maxLength: 50
            type: string
        - description: From 0.
          explode: false
          in: query
          name: page
          schema:
            description: From 0.
            format: int64
            maximum: 1000000000
            minimum: 0
            type: integer
        - explode: false
          in: query
          name: size
          schema:
            default: 20
            format: int64
            maximum: 200
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PageReceipt"
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List what a student asked for and was told
      tags:
        - Carts
      x-access: owner+adviser+viewer
  /api/v1/users/{userId}/teaching:
    get:
      operationId: listTeaching
      parameters:
        - in: path
          name: userId
          required: true
          schema:
            examples:
              - STU-00001
            maxLength: 255
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                items:
                  $ref: "#/components/schemas/Course"
                type: array
          description: OK
        "400":
          content:
            application/json:
              examples:
                INVALID_REQUEST:
                  $ref: "#/components/examples/400_INVALID_REQUEST"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INVALID_REQUEST`: The input is malformed or past a limit. The message names the field."
        "401":
          content:
            application/json:
              examples:
                UNAUTHENTICATED:
                  $ref: "#/components/examples/401_UNAUTHENTICATED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAUTHENTICATED`: The caller is missing, unknown or removed, or their token is not valid."
        "403":
          content:
            application/json:
              examples:
                FORBIDDEN:
                  $ref: "#/components/examples/403_FORBIDDEN"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`FORBIDDEN`: The caller lacks the role or the right, or the data is another user's."
        "404":
          content:
            application/json:
              examples:
                NOT_FOUND:
                  $ref: "#/components/examples/404_NOT_FOUND"
                USER_NOT_FOUND:
                  $ref: "#/components/examples/404_USER_NOT_FOUND"
              schema:
                $ref: "#/components/schemas/Problem"
          description: |-
            `NOT_FOUND`: There is no such route, term, pool, enrollment, hold, permit, notification or workflow.

            `USER_NOT_FOUND`: The user is unknown, or is not a student where one is needed.
        "429":
          content:
            application/json:
              examples:
                RATE_LIMITED:
                  $ref: "#/components/examples/429_RATE_LIMITED"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`RATE_LIMITED`: The caller's bucket is empty. Wait, and send the same request again."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
        "500":
          content:
            application/json:
              examples:
                INTERNAL:
                  $ref: "#/components/examples/500_INTERNAL"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`INTERNAL`: A defect in Registrar. Its log has the cause."
        "503":
          content:
            application/json:
              examples:
                UNAVAILABLE:
                  $ref: "#/components/examples/503_UNAVAILABLE"
              schema:
                $ref: "#/components/schemas/Problem"
          description: "`UNAVAILABLE`: The outcome is open. Wait, and send the same request again, with the same Idempotency-Key if it had one."
          headers:
            Retry-After:
              description: Seconds to wait.
              required: true
              schema:
                minimum: 1
                type: integer
      security:
        - bearerToken: []
        - sessionCookie: []
        - userHeader: []
      summary: List the courses that a user teaches
      tags:
        - Users
      x-access: owner+viewer
tags:
  - description: Adding and dropping. Each is decided at once, and reaches Postgres shortly after its 202.
    name: Enrollments
  - description: "Several courses in one request: saved, checked and checked out. And the receipts of what was asked."
    name: Carts
  - description: A term's carts, checked out in a seeded order; rehearsals; and the demand for each course.
    name: Draws
  - description: A user's own profile, and the state of each of their enrollments.
    name: Students
  - description: The catalog, which anyone may read and admins edit.
    name: Courses
  - description: What happened to a user's courses, as an inbox and as a stream.
    name: Notifications
  - description: The kinds of email that a user gets, and the outbox.
    name: Email
  - description: A user's classes, at a secret address that a calendar app subscribes to.
    name: Calendars
  - description: Students, admins and other staff. Roles come from here, whichever way a caller is identified.
    name: Users
  - description: Registration windows, credit limits and holds.
    name: Terms
  - description: What keeps one student from registering, and what lets one past a rule.
    name: Holds and permits
  - description: Imports from CSV or xlsx, and exports to CSV and to learning systems.
    name: Files
  - description: Enrollment figures, as Postgres has them.
    name: Analytics
  - description: Who changed what, and when.
    name: Audit
  - description: Accepted changes that Postgres refused, and that wait for an admin.
    name: Dead letters
  - description: The state of the stores, reconciliation, and workflows.
    name: System
